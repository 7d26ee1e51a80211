"""One file for each feature, with its commands. Each is found by itself: see registry.py."""
