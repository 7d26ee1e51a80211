"""Ratings, records of wins and losses, personal bests, and the guards on all three."""
