"""From a client's bytes to Textual's events."""
