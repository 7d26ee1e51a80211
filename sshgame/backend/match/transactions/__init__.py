"""The transactions that begin a match, store its next version, and end it."""
