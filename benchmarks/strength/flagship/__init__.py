"""Flagship's opponents, and its rows of the strength table."""
