"""What each hidden ship is likely to be."""
