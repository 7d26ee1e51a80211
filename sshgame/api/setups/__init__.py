"""Saved set-ups."""
