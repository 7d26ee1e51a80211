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
from sshgame.tui.board.tile import Scale, Silhouette, Tile

FLAGS = {"up": "▴", "down": "▾"}
_UPPER_WORKS = {"red": "red_upper", "blue": "blue_upper"}
_MIRRORED = str.maketrans("▖▗▘▝▙▟▛▜▌▐╸╺┏┓┣┫", "▗▖▝▘▟▙▜▛▐▌╺╸┓┏┫┣")


def _silhouette_cell(glyph: str, colour: str, tile: Tile) -> Cell:
    if glyph == "^":
        return lettered(FLAGS[tile.hull], tile.ground)
    if glyph == "≈" and tile.ground in ("sea", "swell"):
        return Cell(glyph, "wave", tile.ground)
    if is_drawing(glyph):
        return block(glyph, colour, tile.ground)
    return lettered(glyph, tile.ground)


def silhouette_text_row(silhouette: Silhouette, scale: Scale) -> int:
    if scale.rows == 1:
        return 0
    return max(y for y, row in enumerate(silhouette.drawings[scale]) if "█" in row)


def silhouette_picture(tile: Tile, silhouette: Silhouette, scale: Scale) -> Picture:
    """Return the silhouette in block characters. The two sides face opposite ways."""
    picture = blank_picture(scale, tile.ground)
    text_row = silhouette_text_row(silhouette, scale)
    upper = _UPPER_WORKS.get(tile.paint, tile.paint)
    hull = upper if silhouette.submerged else tile.paint
    for y, row in enumerate(silhouette.drawings[scale]):
        if tile.hull == "up":
            row = row[::-1].translate(_MIRRORED)
        colour = hull if y == text_row else upper
        for x, glyph in enumerate(row):
            picture[y][x] = _silhouette_cell(glyph, colour, tile)
    write_centred(picture[text_row], tile.text, hull)
    return picture


def plain_silhouette_picture(tile: Tile, silhouette: Silhouette, scale: Scale) -> Picture:
    """Return the silhouette in ASCII: its flag and text on a hull, and its outline above."""
    picture = blank_picture(scale, tile.ground)
    y = silhouette_text_row(silhouette, scale)
    hull = (FLAGS[tile.hull] + tile.text.ljust(2)).center(scale.columns - 4)
    if len(hull) + 2 <= scale.columns:
        write_centred(picture[y], "\\" + hull + "/", tile.ground)
    write_centred(picture[y], hull, tile.paint)
    write_centred(picture[y - 1], silhouette.outline, tile.ground)
    return picture


def one_row_silhouette_picture(tile: Tile, silhouette: Silhouette, scale: Scale) -> Picture:
    """Return the flag, emblem and text, with water after them. Short of room, the emblem goes."""
    picture = blank_picture(scale, tile.ground)
    text = FLAGS[tile.hull] + silhouette.emblem + tile.text
    if len(text) > scale.columns:
        text = FLAGS[tile.hull] + tile.text
    for x, glyph in enumerate(text.ljust(scale.columns - 1)[: scale.columns]):
        picture[0][x] = lettered(glyph, tile.paint)
    return picture
