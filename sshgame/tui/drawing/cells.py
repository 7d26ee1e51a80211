"""Text as terminal cells: one item for each column, whatever a user typed."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import split_graphemes

Cells = str | tuple[str, ...]
"""A string if every character is known to fill one column, which is the quick and usual case.

Otherwise a tuple of graphemes, with TAIL in the second column of each wide one.
"""

TAIL = ""

_UNPRINTABLE = ("Cc", "Cs", "Co", "Zl", "Zp")
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_ONE_COLUMN = re.compile("[ -~¡-¬®-ſ–—‘’“”•…‹›←-↙∙−≈─-◿★✕✛✶]*")


def _is_shown(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Cf":
        return bool(_JOINERS.match(character))
    return category not in _UNPRINTABLE


def to_cells(text: str) -> Cells:
    """Control characters are left out."""
    return text if _ONE_COLUMN.fullmatch(text) else _measured(text)


@lru_cache(maxsize=1024)
def _measured(text: str) -> Cells:
    text = "".join(filter(_is_shown, text))
    cells: list[str] = []
    # Rich's measure, since Textual lays text out by it.
    for start, end, width in split_graphemes(text)[0]:
        if width:
            cells += [text[start:end]] + [TAIL] * (width - 1)
    return _simplest(tuple(cells))


def _simplest(cells: tuple[str, ...]) -> Cells:
    text = "".join(cells)
    return text if len(text) == len(cells) and _ONE_COLUMN.fullmatch(text) else cells


def text_of(cells: Cells) -> str:
    return cells if isinstance(cells, str) else "".join(cells)


def join(*parts: Cells) -> Cells:
    try:
        return "".join(parts)  # type: ignore[arg-type]
    except TypeError:
        return _simplest(tuple(cell for part in parts for cell in part))


def width_of(text: str) -> int:
    return len(to_cells(text))


def cut(cells: Cells, start: int, end: int) -> Cells:
    """A slice in which half a wide character becomes a blank."""
    if isinstance(cells, str):
        return cells[start:end]
    part = list(cells[start:end])
    if part and part[0] == TAIL:
        part[0] = " "
    if part and cells[end : end + 1] == (TAIL,):
        part[-1] = " "
    return tuple(part)


def fit(text: str, width: int) -> str:
    """Shorten text to a width, ending in an ellipsis if any is lost."""
    cells = to_cells(text)
    if len(cells) <= width:
        return text_of(cells)
    return text_of(cut(cells, 0, width - 1)) + "…" if width > 0 else ""


def wrap(text: str, width: int) -> list[str]:
    """Break text at spaces and line feeds, and inside a word that is too long."""
    width = max(width, 2)
    lines = []
    for paragraph in text.split("\n"):
        cells = to_cells(paragraph)
        while len(cells) > width:
            end = next((x for x in range(width, 0, -1) if cells[x] == " "), 0)
            if not end:
                end = width - 1 if cells[width] == TAIL else width
            lines.append(text_of(cells[:end]).rstrip(" "))
            cells = to_cells(text_of(cells[end:]).lstrip(" "))
        lines.append(text_of(cells))
    return lines
