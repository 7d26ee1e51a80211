"""Fitting what is said into short lines."""

import math
import re
import textwrap
from collections.abc import Iterator

from sshgame.plain.listings import count

WIDTH = 79


def short_lines(text: str) -> Iterator[str]:
    """Break between sentences where that is enough, since a screen reader pauses at each line."""
    line = ""
    for sentence in re.split(r"(?<=[.?]) ", text):
        if line and len(line) + 1 + len(sentence) > WIDTH:
            yield from _wrap(line)
            line = ""
        line = f"{line} {sentence}".strip()
    yield from _wrap(line)


def quotation(speaker: str, text: str) -> list[str]:
    """Every line names the speaker, so that nobody's words can pass for the game's."""
    return _wrap(text, f"{speaker}: ")


def _wrap(text: str, start: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=start, subsequent_indent=start, break_on_hyphens=False
    )


def duration(seconds: float) -> str:
    """In its two largest units."""
    left = math.ceil(seconds)
    parts: list[str] = []
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, left = divmod(left, length)
        if number or parts:
            parts.append(count(number, unit) if number else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"
