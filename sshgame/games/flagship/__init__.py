"""Flagship."""
