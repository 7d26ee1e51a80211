"""A ready-made set-up that a game offers to every player."""

from typing import NamedTuple


class SetupPreset(NamedTuple):
    name: str
    summary: str
    """Its idea, in a few words."""
    setup: str
    """In the notation, for seat 0."""
