"""The marks around a square: the cursor, a thing picked up, and the last move.

No frame covers any of a square's text. Where there is no room for both, the frame gives way.
"""

from sshgame.tui.board.picture import Cell, Picture, is_drawing, lettered
from sshgame.tui.board.tile import Tile

_BRACKETS = {"cursor": ("[", "]"), "picked": ("<", ">"), "last": ("(", ")"), "target": ("{", "}")}
_COLOURS = {"cursor": "cursor", "picked": "chosen", "last": "last", "target": "last"}
# Top left, top right, bottom left, bottom right.
_CORNERS = {"cursor": "▛▜▙▟", "picked": "┏┓┗┛", "last": "╭╮╰╯", "target": "╲╱╱╲"}
# The colour of the cursor's corners on each ground. On any other they are like its lettering.
_SIGHTS = {"sea": "sight", "swell": "sight", "lit": "sight", "last": "sight_on_last"}
# Between brackets these colours stay, since they say something. Others take the frame's.
_KEPT_COLOURS = ("fire", "wreck", "blaze", "last", "red_on_last", "blue_on_last")


def frame_one_row(row: list[Cell], tile: Tile, text: str) -> None:
    """Rewrite a row as the text between brackets."""
    colour = _COLOURS[tile.frame]
    behind = row[(len(row) - 1) // 2].bg
    # A piece that is picked up must not seem to change sides.
    if behind not in _KEPT_COLOURS and not (tile.silhouette and tile.frame == "picked"):
        behind = colour
    if len(text) >= len(row):
        # Without colour, nothing but the line under it would mark the square.
        row[:] = [lettered(glyph, colour)._replace(underline=True) for glyph in text[: len(row)]]
        return
    opening, closing = _BRACKETS[tile.frame]
    inside = [lettered(glyph, behind) for glyph in text.center(len(row) - 2)]
    if tile.in_last_move and tile.frame == "cursor":
        inside = [cell._replace(underline=True) for cell in inside]
    row[:] = [lettered(opening, colour), *inside, lettered(closing, colour)][: len(row)]


def frame_with_brackets(picture: Picture, frame: str, text_row: int) -> None:
    """Put a bracket at each end of every row."""
    opening, closing = _BRACKETS[frame]
    for y, row in enumerate(picture):
        for x, bracket in ((0, opening), (-1, closing)):
            if y != text_row or row[x].glyph in " \\/|<=>":
                row[x] = lettered(bracket, _COLOURS[frame])


def frame_with_corners(picture: Picture, frame: str, ground: str) -> None:
    places = ((0, 0), (0, -1), (-1, 0), (-1, -1))
    for glyph, (y, x) in zip(_CORNERS[frame], places, strict=True):
        if not is_drawing(picture[y][x].glyph):
            continue
        if frame == "cursor" and ground in _SIGHTS:
            picture[y][x] = Cell(glyph, _SIGHTS[ground], ground)
        else:
            picture[y][x] = lettered(glyph, ground)
