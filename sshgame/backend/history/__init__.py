"""Finished matches: lists, replays, exports and profiles."""
