"""Text as terminal cells: one character for each, whatever a user typed."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

TAIL = "\0"
"""Fills the second cell of a wide character."""

_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co", "Cn", "Mn", "Me", "Zl", "Zp")
_ORDINARY = re.compile("[ -~·←-↓∙─-▟▪▫▰▴▸▾◂◉◦✕…]*")


def to_cells(text: str) -> str:
    """Control characters, and marks that terminals measure differently, are left out."""
    return text if _ORDINARY.fullmatch(text) else _measured(text)


@lru_cache(maxsize=1024)
def _measured(text: str) -> str:
    cells = []
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) not in _UNPRINTABLE:
            size = get_character_cell_size(character)
            cells.append((character + TAIL)[:size])
    return "".join(cells)


def width_of(text: str) -> int:
    return len(to_cells(text))


def cut(cells: str, start: int, end: int) -> str:
    """A slice in which half a wide character becomes a blank."""
    part = cells[start:end]
    if part.startswith(TAIL):
        part = " " + part[1:]
    if part and cells[end : end + 1] == TAIL:
        part = part[:-1] + " "
    return part


def fit(text: str, width: int) -> str:
    """Shorten text to a width, ending in an ellipsis if any is lost."""
    cells = to_cells(text)
    if len(cells) > width:
        cells = cut(cells, 0, width - 1) + "…" if width > 0 else ""
    return cells.replace(TAIL, "")


def pad(text: str, width: int) -> str:
    """Text of exactly this width."""
    text = fit(text, width)
    return text + " " * (width - width_of(text))


def wrap(text: str, width: int) -> list[str]:
    """Break text at spaces and line feeds, and inside a word that is too long."""
    width = max(width, 2)
    lines = []
    for paragraph in text.split("\n"):
        cells = to_cells(paragraph)
        while len(cells) > width:
            end = cells.rfind(" ", 0, width + 1)
            if end <= 0:
                end = width - (cells[width] == TAIL)
            lines.append(cells[:end].rstrip(" "))
            cells = cells[end:].lstrip(" ")
        lines.append(cells)
    return [line.replace(TAIL, "") for line in lines]
