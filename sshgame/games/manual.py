"""The shape of a game's manual: its rules in a player's words, for every front end."""

from typing import NamedTuple


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]


Manual = tuple[Section, ...]
