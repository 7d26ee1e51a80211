"""The marks around a square: the cursor, a thing picked up, and the last move."""

from sshgame.tui.board.picture import Cell, Picture, lettered
from sshgame.tui.board.tile import Tile

_BRACKETS = {"cursor": ("[", "]"), "picked": ("<", ">"), "last": ("(", ")"), "target": ("{", "}")}
_COLOURS = {"cursor": "cursor", "picked": "chosen", "last": "last", "target": "last"}
# Top left, top right, bottom left, bottom right.
_CORNERS = {"cursor": "▛▜▙▟", "picked": "┏┓┗┛", "last": "╭╮╰╯", "target": "╲╱╱╲"}
_WATER = ("sea", "swell", "spent")


def frame_one_row(row: list[Cell], tile: Tile, text: str) -> None:
    """Rewrite a square of one row. Its text is kept whole, so brackets give way to it."""
    colour = _COLOURS[tile.frame]
    behind = row[(len(row) - 1) // 2].bg
    if behind in _WATER or behind == "lit" or len(text) > len(row) - 2:
        behind = colour
    opening, closing = _BRACKETS[tile.frame]
    row[:] = [lettered(" ", behind)] * len(row)
    if len(text) >= len(row):
        # Without colour, nothing but the line under it would mark the square.
        row[:] = [lettered(glyph, colour)._replace(underline=True) for glyph in text[: len(row)]]
        return
    row[0] = lettered(opening, colour)
    row[-1] = lettered(closing, colour)
    for x, glyph in enumerate(text, 1):
        row[x] = lettered(glyph, behind)


def frame_with_brackets(rows: Picture, frame: str) -> None:
    """Put a bracket at each end of the rows. Text at the left edge moves over for it."""
    opening, closing = _BRACKETS[frame]
    for row in rows:
        if row[0].glyph.isalnum() or row[0].glyph in "▴▾✕":
            row[1:] = row[:-1]
        else:
            row[-1] = lettered(closing, _COLOURS[frame])
        row[0] = lettered(opening, _COLOURS[frame])


def frame_with_corners(picture: Picture, frame: str, ground: str) -> None:
    places = ((0, 0), (0, -1), (-1, 0), (-1, -1))
    for glyph, (y, x) in zip(_CORNERS[frame], places, strict=True):
        if frame == "cursor":
            colour = "sight_on_last" if ground == "last" else "sight"
            picture[y][x] = Cell(glyph, colour, ground)
        elif picture[y][x].glyph != "▴" and picture[y][x].glyph != "▾":
            picture[y][x] = lettered(glyph, ground)
