"""Matches, their lists, and what is kept beside them."""
