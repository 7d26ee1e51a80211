"""Making sentences, fitting them into short lines, and reading squares as they are spoken."""

import re
import textwrap
from collections.abc import Iterator

# Games from outside the package take it from here, with `sentence`.
from sshgame.words import listed as listed

WIDTH = 79


def sentence(text: str) -> str:
    """Only our own words gain a capital: a name stays as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("you ", "your ", "their ")) else text


def as_notation(line: str) -> str:
    """Moves are announced as "fire at B7" and "C3 to C4", and dictation writes "B 7"."""
    return re.sub(r"(?i)\b([a-z]) (?=[0-9])", r"\1", re.sub("(?i) (at|to)(?= )", "", line))


def wrap_sentences(text: str) -> Iterator[str]:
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
