"""Everything that can be typed. `dispatch.py` reads a line; each other file is a group."""
