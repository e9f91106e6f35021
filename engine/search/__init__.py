"""Exact search, compiled by numba. Importing this package does not import numba."""

from .loader import Loader

__all__ = ["Loader"]
