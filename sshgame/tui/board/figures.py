"""Draws a piece that fills one square."""

from sshgame.tui.board.picture import (
    Cell,
    Picture,
    blank_picture,
    block,
    is_drawing,
    lettered,
    write_centred,
)
from sshgame.tui.board.tile import Figure, Scale, Tile

FLAGS = {"up": "▴", "down": "▾"}
_UPPER_WORKS = {"red": "red_upper", "blue": "blue_upper"}
_MIRRORED = str.maketrans("▖▗▘▝▙▟▛▜▌▐╸╺┏┓┣┫", "▗▖▝▘▟▙▜▛▐▌╺╸┓┏┫┣")


def _figure_cell(glyph: str, colour: str, tile: Tile) -> Cell:
    if glyph == "^":
        return lettered(FLAGS[tile.hull], tile.ground)
    if glyph == "≈" and tile.ground in ("sea", "swell"):
        return Cell(glyph, "wave", tile.ground)
    if is_drawing(glyph):
        return block(glyph, colour, tile.ground)
    return lettered(glyph, tile.ground)


def figure_text_row(figure: Figure, scale: Scale) -> int:
    if scale.rows == 1:
        return 0
    return max(y for y, row in enumerate(figure.drawings[scale]) if "█" in row)


def figure_picture(tile: Tile, figure: Figure, scale: Scale) -> Picture:
    """Return the figure in block characters. The two sides face opposite ways."""
    picture = blank_picture(scale, tile.ground)
    text_row = figure_text_row(figure, scale)
    upper = _UPPER_WORKS.get(tile.paint, tile.paint)
    hull = upper if figure.submerged else tile.paint
    for y, row in enumerate(figure.drawings[scale]):
        if tile.hull == "up":
            row = row[::-1].translate(_MIRRORED)
        colour = hull if y == text_row else upper
        for x, glyph in enumerate(row):
            picture[y][x] = _figure_cell(glyph, colour, tile)
    write_centred(picture[text_row], tile.text, hull)
    return picture


def plain_figure_picture(tile: Tile, figure: Figure, scale: Scale) -> Picture:
    """Return the figure in ASCII: its flag and text on a hull, and its outline above."""
    picture = blank_picture(scale, tile.ground)
    y = figure_text_row(figure, scale)
    hull = (FLAGS[tile.hull] + tile.text.ljust(2)).center(scale.columns - 4)
    if len(hull) + 2 <= scale.columns:
        write_centred(picture[y], "\\" + hull + "/", tile.ground)
    write_centred(picture[y], hull, tile.paint)
    write_centred(picture[y - 1], figure.outline, tile.ground)
    return picture


def one_row_figure_picture(tile: Tile, figure: Figure, scale: Scale) -> Picture:
    """Return the flag, emblem and text, with water after them where there is room."""
    picture = blank_picture(scale, tile.ground)
    text = FLAGS[tile.hull] + figure.emblem + tile.text
    for x, glyph in enumerate(text.ljust(scale.columns - 1)[: scale.columns]):
        picture[0][x] = lettered(glyph, tile.paint)
    return picture
