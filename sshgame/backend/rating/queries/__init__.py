"""Ratings, personal bests, and the record of aborted matches."""
