"""Matches on the real boards that are never stored: lessons, and decisions tried again."""
