"""The computer players and the review of Flagship."""
