"""The match or the replay that a client has open, and what is said as it changes."""
