"""A match from its creation to its end: what a seat may do, and how that is stored and told."""
