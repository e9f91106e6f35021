"""Remakes what the project stores and ships."""
