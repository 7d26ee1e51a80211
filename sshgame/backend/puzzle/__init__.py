"""The daily puzzle: its days, each player's attempt, the times and the streaks."""
