"""Fits the coefficients that ship."""
