"""From Textual's frames to the fewest bytes that a client's terminal understands."""
