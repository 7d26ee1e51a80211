"""A square's cells while they are being drawn, and the lettering that reads on each colour."""

from typing import NamedTuple

from sshgame.tui.board.tile import Scale


class Cell(NamedTuple):
    glyph: str
    fg: str
    bg: str
    bold: bool = False
    underline: bool = False


Picture = list[list[Cell]]

# Any other colour is as dark or as light as the sea, and takes `foam`.
_LETTERING = {
    "spent": "ripple",
    "wreck": "ember",
    "fire": "bright",
    "blaze": "dark",
    "cursor": "dark",
    "chosen": "dark",
    "last": "dark",
    "red_on_last": "bright",
    "blue_on_last": "bright",
    "hull": "inverse",
    "deck": "inverse",
    "red": "inverse",
    "blue": "inverse",
    "red_upper": "inverse",
    "blue_upper": "inverse",
    "heat4": "inverse",
    "heat5": "inverse",
}
_CALM = ("sea", "swell", "spent")


def lettered(glyph: str, bg: str) -> Cell:
    """Return a cell whose glyph can be read on `bg` in every theme."""
    return Cell(glyph, _LETTERING.get(bg, "foam"), bg, bold=bg not in _CALM)


def is_drawing(glyph: str) -> bool:
    """Whether it is a blank, a line or a block, and so not there to be read."""
    return glyph == " " or "─" <= glyph <= "▟"


def block(glyph: str, colour: str, ground: str) -> Cell:
    """Return a cell of a drawing. A full block is a coloured blank, on which text can go."""
    if glyph == "█":
        return lettered(" ", colour)
    if glyph == " ":
        return lettered(" ", ground)
    return Cell(glyph, colour, ground)


def blank_picture(scale: Scale, bg: str) -> Picture:
    return [[lettered(" ", bg)] * scale.columns for _ in range(scale.rows)]


def write_centred(row: list[Cell], text: str, bg: str) -> None:
    """Where text cannot be centred it leans left, or right in a row of odd width."""
    text = text[: len(row)]
    start = (len(row) - len(text) + len(row) % 2) // 2
    for x, glyph in enumerate(text, start):
        row[x] = lettered(glyph, bg)
