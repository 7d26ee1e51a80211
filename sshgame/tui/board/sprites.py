"""How one square looks at each scale."""

from functools import lru_cache

from sshgame.tui.board.frames import frame_one_row, frame_with_brackets, frame_with_corners
from sshgame.tui.board.picture import Cell, Picture, blank_picture, lettered, write_centred
from sshgame.tui.board.shapes import burst_picture, disc_picture, hull_picture, plain_hull_picture
from sshgame.tui.board.silhouettes import (
    FLAGS,
    one_row_silhouette_picture,
    plain_silhouette_picture,
    silhouette_picture,
    silhouette_text_row,
)
from sshgame.tui.board.tile import (
    BROAD,
    HUGE,
    OPEN,
    SUNK,
    Scale,
    Tile,
)
from sshgame.tui.drawing import ink

# The last move's square is light in every theme, so a piece on it has to be dark.
_PAINTS_ON_LAST = {"red": "red_on_last", "blue": "blue_on_last"}
# A miss or a mark is a disc on the water, where there is room for one.
_DISC_COLOURS = ("spent", "shot", "blaze")


def _as_drawn(tile: Tile, scale: Scale, shapes: bool, dark: bool) -> Tile:
    """Settle the tile's shape and colours for this scale, square and frame."""
    is_last = tile.frame in ("last", "target") or (bool(tile.frame) and tile.in_last_move)
    # In two rows, a disc would leave too little of the last move's colour.
    room_for_disc = scale.rows >= (3 if is_last else 2)
    if shapes and room_for_disc and not tile.hull and tile.ground in _DISC_COLOURS:
        tile = tile._replace(hull="disc", paint=tile.ground, ground="sea")
    if tile.frame == "picked":
        return tile._replace(ground="lit")
    if is_last:
        return tile._replace(ground="last", paint=_PAINTS_ON_LAST.get(tile.paint, tile.paint))
    if tile.ground == "sea" and not dark:
        return tile._replace(ground="swell")
    return tile


def _silhouette(tile: Tile, scale: Scale, shapes: bool) -> Picture:
    assert tile.silhouette
    if scale.rows == 1:
        return one_row_silhouette_picture(tile, tile.silhouette, scale)
    if shapes:
        return silhouette_picture(tile, tile.silhouette, scale)
    return plain_silhouette_picture(tile, tile.silhouette, scale)


def _background(tile: Tile, scale: Scale, shapes: bool) -> Picture:
    """Everything but the text and the frame."""
    if not tile.hull:
        return blank_picture(scale, tile.ground)
    if not shapes:
        # These leave little or no water, so they take the last move's colour themselves.
        paint = "last" if tile.ground == "last" else tile.paint
        if tile.hull == "burst":
            return blank_picture(scale, paint)
        return plain_hull_picture(tile.hull, scale, paint, tile.ground)
    if tile.hull == "burst":
        return burst_picture(scale, tile.paint, tile.ground)
    if tile.hull == "disc":
        return disc_picture(scale, tile.paint, tile.ground)
    return hull_picture(tile.hull, scale, tile.paint, tile.ground)


def _write_text(picture: Picture, tile: Tile, scale: Scale, shapes: bool) -> None:
    row, x = picture[scale.text_row], scale.text_column
    behind = row[x].bg
    if row[x].glyph != " " and shapes:
        # The edge of the shape runs through this cell, and the text needs all of it.
        behind = tile.paint
    if tile.text == OPEN:
        dot = OPEN if shapes else "."
        in_open_sea = behind in ("sea", "swell")
        row[x] = Cell(dot, "wave", behind) if in_open_sea else lettered(dot, behind)
        return
    write_centred(row, tile.text, behind)
    if tile.text == SUNK and shapes:
        for cells in picture:
            for column, cell in enumerate(cells):
                if cell == lettered(" ", "wreck"):
                    cells[column] = lettered(SUNK, "wreck")


def _draw_frame(picture: Picture, tile: Tile, scale: Scale, shapes: bool) -> None:
    text_row = silhouette_text_row(tile.silhouette, scale) if tile.silhouette else scale.text_row
    # BROAD is for 80x24, where four corners would double the bytes of a cursor key.
    if scale.rows == 1 or scale == BROAD:
        text = "." if tile.text == OPEN and not shapes else tile.text
        if tile.silhouette and (scale.rows == 1 or not shapes):
            text = FLAGS[tile.hull] + text
        frame_one_row(picture[text_row], tile, text)
    elif shapes:
        frame_with_corners(picture, tile.frame, tile.ground)
    else:
        frame_with_brackets(picture, tile.frame, text_row)


def _share_inks(picture: Picture) -> None:
    """A blank shows only its background, so it takes an ink that the square has to send anyway."""
    in_use = {cell.bg: cell for row in picture for cell in row if cell.glyph != " "}
    for row in picture:
        for x, cell in enumerate(row):
            if cell.glyph == " " and cell.bg in in_use:
                row[x] = in_use[cell.bg]._replace(glyph=" ")


def _encoded(row: list[Cell]) -> tuple[str, str]:
    inks = [ink(cell.fg, cell.bg, bold=cell.bold, underline=cell.underline) for cell in row]
    return "".join(cell.glyph for cell in row), "".join(each.code for each in inks)


@lru_cache(maxsize=8192)
def sprite(tile: Tile, scale: Scale, shapes: bool, dark: bool) -> tuple[tuple[str, str], ...]:
    """Return each row's characters and ink codes. `dark` alternates, to chequer the sea."""
    tile = _as_drawn(tile, scale, shapes, dark)
    if tile.silhouette:
        picture = _silhouette(tile, scale, shapes)
    else:
        picture = _background(tile, scale, shapes)
        _write_text(picture, tile, scale, shapes)
    if tile.caption and scale.rows >= HUGE.rows:
        write_centred(picture[-1], tile.caption, tile.ground)
    # Before the frame, so that a moving cursor changes no cells but its own.
    _share_inks(picture)
    if tile.frame:
        _draw_frame(picture, tile, scale, shapes)
    return tuple(_encoded(row) for row in picture)
