"""Ratings, records of wins and losses, and the leaderboard."""
