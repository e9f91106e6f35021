"""Measures speed, memory and accuracy."""
