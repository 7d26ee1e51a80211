"""The page about other players. Each of its tabs is a file here."""
