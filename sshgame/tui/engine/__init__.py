"""From a client's bytes to keys, and from a screen's cells to bytes."""
