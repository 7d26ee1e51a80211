"""The page about the player. Each of its tabs is a file here."""
