"""The page that is built around a table."""
