"""Arenas and leagues: organising them, entering them, and pairing their entrants."""
