"""Aims beyond the reach of the search: where ships should go, and by which way."""
