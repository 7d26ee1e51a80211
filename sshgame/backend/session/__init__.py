"""A connection, from its admission to its end."""
