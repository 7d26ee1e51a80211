"""Wording and wrapping that is the same for every game."""
