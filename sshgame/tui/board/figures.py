"""Draws a piece that fills one square."""

from sshgame.tui.board.picture import Cell, Picture, blank_picture, lettered, write_centred
from sshgame.tui.board.tile import Figure, Scale, Tile

FLAGS = {"up": "▴", "down": "▾"}
_MIRRORED = str.maketrans("▖▗▘▝▙▟▛▜▌▐╸╺┏┓┌┐", "▗▖▝▘▟▙▜▛▐▌╺╸┓┏┐┌")


def _is_drawing(glyph: str) -> bool:
    """Whether it is a line or a block."""
    return "─" <= glyph <= "▟"


def figure_text_row(figure: Figure, scale: Scale) -> int:
    if scale.rows == 1:
        return 0
    return max(y for y, row in enumerate(figure.drawings[scale]) if "█" in row)


def figure_picture(tile: Tile, figure: Figure, scale: Scale) -> Picture:
    """Return the figure in block characters. The two sides face opposite ways."""
    picture = blank_picture(scale, tile.ground)
    for y, row in enumerate(figure.drawings[scale]):
        if tile.hull == "up":
            row = row[::-1].translate(_MIRRORED)
        for x, glyph in enumerate(row.replace("^", FLAGS[tile.hull])):
            if glyph == "█":
                picture[y][x] = lettered(" ", tile.paint)
            elif _is_drawing(glyph):
                picture[y][x] = Cell(glyph, tile.paint, tile.ground)
            else:
                picture[y][x] = lettered(glyph, tile.ground)
    write_centred(picture[figure_text_row(figure, scale)], tile.text, tile.paint)
    return picture


def plain_figure_picture(tile: Tile, figure: Figure, scale: Scale) -> Picture:
    """Return the figure in ASCII: its flag and text on a hull, and its outline above."""
    picture = blank_picture(scale, tile.ground)
    y = figure_text_row(figure, scale)
    hull = FLAGS[tile.hull] + tile.text.ljust(2)
    if scale.columns >= len(hull) + 2:
        hull = "\\" + hull.center(max(scale.columns - 4, len(hull))) + "/"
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
