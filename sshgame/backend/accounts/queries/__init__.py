"""Players, their keys and their sessions."""
