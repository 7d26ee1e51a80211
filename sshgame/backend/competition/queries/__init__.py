"""Arenas and leagues. Whatever changes one, or its entrants or pairings, first takes its lock."""
