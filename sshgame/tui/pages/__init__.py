"""Every screen outside a match."""
