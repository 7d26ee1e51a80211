"""Splitting a move, as people type it, into its verb and parts."""

import re

from sshgame.games.base import Malformed

MAX_MOVE_LENGTH = 1000

_JOINER = re.compile(r" ?([-=]) ?")


def split_move(text: str) -> tuple[str, list[str]]:
    """Return a move's verb and its other words, in lower case. Raises Malformed if too long."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Malformed(f"A move is at most {MAX_MOVE_LENGTH} characters long.")
    spaced = " ".join(text.removeprefix("\ufeff").replace(",", " ").lower().split())
    verb, *parts = _JOINER.sub(r"\1", spaced).split(" ")
    return verb, parts
