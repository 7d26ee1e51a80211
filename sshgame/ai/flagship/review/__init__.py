"""The review of a Flagship match."""
