"""How one square looks at each scale, and the lines between squares."""

from functools import lru_cache

from sshgame.tui.board.shapes import Patch, Shape, best_block, burst, counter, disc, hull, sample
from sshgame.tui.board.tile import SUNK, Scale, Silhouette, Tile
from sshgame.tui.drawing import Ink, ink

Cell = tuple[str, Ink]
Picture = list[list[Cell]]
Stamp = tuple[str, str]
"""A row of characters, and their ink codes."""

FLAGS = {"up": "▴", "down": "▾"}
RULE = ink("rule", "sea")

# Any other colour is as dark or as light as the sea, and takes `foam`.
_LETTERING = {
    **dict.fromkeys(("wreck", "char"), "ember"),
    **dict.fromkeys(("fire", "blaze", "cursor", "chosen", "last", "lit", "shot"), "dark"),
    **dict.fromkeys(("hull", "deck", "red", "blue"), "inverse"),
    **{f"heat{level}": "dark" for level in range(1, 6)},
}
_UPPER_WORKS = {"red": "red_upper", "blue": "blue_upper", "wreck": "fire"}
_MIRRORED = str.maketrans("▖▗▘▝▙▟▛▜▌▐╸╺┏┓┣┫", "▗▖▝▘▟▙▜▛▐▌╺╸┓┏┫┣")
# The two ends of each part of a long ship in a single row, with and without block characters.
_ONE_ROW_HULLS = {
    "west": ("▐█", "<="),
    "across": ("██", "=="),
    "east": ("█▌", "=>"),
    "north": ("▗▖", "/\\"),
    "along": ("▐▌", "||"),
    "south": ("▝▘", "\\/"),
    "whole": ("▐▌", "<>"),
}
# Each frame's colour if it has one, its brackets, and its corners in reading order.
_FRAMES = {
    "cursor": ("cursor", "[]", "▛▜▙▟"),
    "resting": (None, "[]", "┌┐└┘"),
    "picked": ("lit", "<>", "┏┓┗┛"),
}


def _lettered(glyph: str, bg: str, *, underline: bool = False) -> Cell:
    """Return a cell whose glyph can be read on `bg` in every theme."""
    return glyph, ink(_LETTERING.get(bg, "foam"), bg, bold=bg in _LETTERING, underline=underline)


def _block(glyph: str, colour: str, ground: str) -> Cell:
    """A full block is a coloured blank, on which text can go."""
    if glyph not in "█ ":
        return glyph, ink(colour, ground)
    behind = colour if glyph == "█" else ground
    return (" ", RULE) if behind == "sea" else _lettered(" ", behind)


def _water(tile: Tile) -> str:
    """The colour of the square itself."""
    if tile.silhouette and tile.ground != "sea":
        return tile.ground
    if tile.in_last_move and tile.ground == "sea":
        return "spent"
    return tile.ground if tile.ground.startswith("heat") else "sea"


def _mark_colour(tile: Tile) -> str | None:
    """The colour of the disc under the text, if there is one."""
    if tile.hull or tile.ground == "sea" or tile.ground.startswith("heat"):
        return None
    return "last" if tile.in_last_move else tile.ground


def _is_round(scale: Scale, shapes: bool) -> bool:
    """Whether a shape can be drawn with the text at its centre."""
    return shapes and scale.rows > 1 and scale.height % 2 == 1


def _shape(tile: Tile, scale: Scale) -> Shape | None:
    if tile.hull == "burst":
        return burst(tile.paint, scale)
    if tile.hull in _ONE_ROW_HULLS:
        return hull(tile.hull, tile.paint, scale)
    colour = _mark_colour(tile)
    if colour and scale.height > 1:
        return disc(colour)
    return counter(colour) if colour and tile.ground != "spent" else None


@lru_cache(maxsize=1024)
def _patches(tile: Tile, scale: Scale, shapes: bool) -> dict[tuple[int, int], Patch]:
    if _is_round(scale, shapes) and (shape := _shape(tile, scale)):
        return sample(shape, scale)
    water = _water(tile)
    return sample(lambda _x, _y: water, scale) if shapes and water != "sea" else {}


def _from_above(tile: Tile, scale: Scale, shapes: bool) -> Picture:
    water, width, rows = _water(tile), scale.width, range(scale.height)
    if _is_round(scale, shapes) and (patches := _patches(tile, scale, shapes)):
        return [[_block(*best_block(patches.get((x, y), ()))) for x in range(width)] for y in rows]

    def bar(ends: str, colour: str) -> list[Cell]:
        left, right = (
            _block(end, colour, "sea") if shapes else _lettered(end, colour) for end in ends
        )
        return [left, *[_lettered(" ", colour)] * (width - 2), right]

    paint = "fire" if tile.paint == "ablaze" else tile.paint
    if tile.hull in _ONE_ROW_HULLS:
        return [bar(_ONE_ROW_HULLS[tile.hull][not shapes], paint) for _ in rows]
    picture = [[_block(" ", water, water)] * width for _ in rows]
    colour = paint if tile.hull else _mark_colour(tile)
    # The commonest mark, a miss, needs nothing behind it.
    if colour and not (colour == "spent" and tile.text.strip()):
        snug = shapes and not (tile.hull or tile.in_last_move) and len(tile.text) <= width - 2
        picture[scale.text_row] = bar("▐▌" if snug else "██" if shapes else "  ", colour)
    return picture


def _drawing(silhouette: Silhouette, scale: Scale) -> tuple[str, ...]:
    return next(
        rows
        for rows in silhouette.drawings
        if len(rows) <= scale.height and len(rows[0]) <= scale.width
    )


def _from_the_side(tile: Tile, silhouette: Silhouette, scale: Scale, shapes: bool) -> Picture:
    """The two sides face opposite ways."""
    water, flag = _water(tile), _flag(tile, shapes) or " "
    picture = [[_block(" ", water, water)] * scale.width for _ in range(scale.height)]
    if scale.rows == 1:
        # The line under it parts it from the piece below.
        label = _text(tile, scale, shapes).center(scale.width - 1)
        picture[0][: len(label)] = [_lettered(each, tile.paint, underline=shapes) for each in label]
        return picture
    drawing = _drawing(silhouette, scale)
    if not shapes:
        drawing = (silhouette.outline + "^ ", "\\███/")
    keel = _text_row(tile, scale)
    for y, row in enumerate(drawing, keel + 1 - len(drawing)):
        if tile.hull == "up" and shapes:
            row = row[::-1].translate(_MIRRORED)
        colour = tile.paint if y == keel else _UPPER_WORKS.get(tile.paint, tile.paint)
        for x, glyph in enumerate(row.replace("^", flag), (scale.width - len(row)) // 2):
            if glyph == " " or "─" <= glyph <= "▟":
                picture[y][x] = _block(glyph, colour, water)
            else:
                picture[y][x] = _lettered(glyph, water)
    between_corners = scale.width - (2 if tile.frame else 0)
    if keel < scale.height - 1 and len(tile.caption) <= between_corners:
        _write(picture[-1], tile.caption)
    return picture


def _text_row(tile: Tile, scale: Scale) -> int:
    if tile.silhouette and scale.rows > 1:
        return (scale.height + len(_drawing(tile.silhouette, scale)) - 2) // 2
    return scale.text_row


def _flag(tile: Tile, shapes: bool) -> str:
    """Where there is colour, one side's flags are enough to tell the two apart."""
    return "" if tile.paint == "wreck" or (shapes and tile.hull == "up") else FLAGS[tile.hull]


def _text(tile: Tile, scale: Scale, shapes: bool) -> str:
    if tile.silhouette and scale.rows == 1:
        # The emblem gives way to the brackets, and to the water between two pieces.
        flag, room = _flag(tile, shapes), scale.width - (2 if tile.frame else 1)
        text = flag + tile.silhouette.emblem + tile.text
        return text if len(text) <= room else flag + tile.text
    # A ship that is drawn whole needs its letter only at the bow.
    if scale.rows > 1 and tile.hull in ("across", "east", "along", "south") and tile.text.isalpha():
        return "▪"
    return tile.text


def _write(row: list[Cell], text: str) -> None:
    """In the middle, on the colour that is there."""
    text, behind = text[: len(row)], row[(len(row) - 1) // 2][1].bg
    for x, glyph in enumerate(text, (len(row) - len(text) + len(row) % 2) // 2):
        ground = row[x][1].bg if row[x][0] == " " else behind
        if glyph != " ":
            row[x] = _lettered(glyph, ground)


def _add_ripples(row: list[Cell]) -> None:
    """They mark the last move without colour."""
    middle = (len(row) - 1) // 2
    for x, glyph in ((middle - 1, "("), (middle + 1, ")")):
        row[x] = _lettered(glyph, row[x if row[x][0] == " " else middle][1].bg)


def _add_rules(picture: Picture, scale: Scale, shapes: bool) -> None:
    """A line with no row of its own runs under the water. With no lines, open water has a dot."""
    ruled = shapes and scale.ruled_columns
    if ruled and not scale.ruled_rows:
        picture[-1] = [("_", RULE) if cell == (" ", RULE) else cell for cell in picture[-1]]
    elif not ruled and all(cell == (" ", RULE) for row in picture for cell in row):
        picture[scale.text_row][(scale.width - 1) // 2] = "·", RULE


def _bracket(row: list[Cell], text: str, brackets: str, colour: str | None) -> None:
    """No bracket covers any text. With no room for them, a line under the text marks it."""
    behind = row[(len(row) - 1) // 2][1].bg
    ends = colour or row[-1][1].bg
    colour = colour or behind
    if len(text) > len(row) - 2:
        row[:] = [_lettered(glyph, colour, underline=True) for glyph in text.center(len(row))]
        return
    # These colours say something, so they stay between the brackets.
    inside = behind if behind in ("fire", "blaze", "wreck", "char", "red", "blue") else colour
    lined = row[1][1].underline
    middle = [_lettered(glyph, inside, underline=lined) for glyph in text.center(len(row) - 2)]
    row[:] = [_lettered(brackets[0], ends), *middle, _lettered(brackets[1], ends)]


def _add_frame(picture: Picture, tile: Tile, scale: Scale, shapes: bool) -> None:
    colour, brackets, corners = _FRAMES[tile.frame]
    if scale.height < 3 or not shapes:
        _bracket(picture[_text_row(tile, scale)], _text(tile, scale, shapes), brackets, colour)
        return
    for glyph, (y, x) in zip(corners, ((0, 0), (0, -1), (-1, 0), (-1, -1)), strict=True):
        water = _water(tile)
        sighted = tile.frame == "cursor"
        picture[y][x] = (glyph, ink("sight", water)) if sighted else _lettered(glyph, water)


def _stamp(row: list[Cell]) -> Stamp:
    return "".join(glyph for glyph, _ in row), "".join(each.code for _, each in row)


@lru_cache(maxsize=4096)
def sprite(tile: Tile, scale: Scale, shapes: bool) -> tuple[Stamp, ...]:
    """Return the rows of a square, without the lines around it."""
    if tile.silhouette:
        picture = _from_the_side(tile, tile.silhouette, scale, shapes)
    else:
        picture = _from_above(tile, scale, shapes)
    row, text = picture[_text_row(tile, scale)], _text(tile, scale, shapes)
    if not (tile.silhouette and scale.rows == 1):
        _write(row, text)
    if tile.in_last_move and len(text) == 1 and not tile.silhouette and tile.text != SUNK:
        _add_ripples(row)
    _add_rules(picture, scale, shapes)
    if tile.frame:
        _add_frame(picture, tile, scale, shapes)
    return tuple(map(_stamp, picture))


def reaches_lines(tile: Tile, scale: Scale, shapes: bool) -> bool:
    """Whether its shape may show on the lines around it."""
    return bool(_patches(tile, scale, shapes))


def _shared_cell(patch: Patch, line: str, shapes: bool) -> Cell:
    """A cell of the lines between squares, into which their shapes may reach."""
    if not shapes:
        # In the colour of the text, the lines would drown it.
        return " ", RULE
    glyph, fg, bg = best_block(patch)
    return (line, RULE) if (glyph, bg) == (" ", "sea") else _block(glyph, fg, bg)


@lru_cache(maxsize=4096)
def upright_line(left: Tile, right: Tile, scale: Scale, shapes: bool) -> tuple[Stamp, ...]:
    """Return the rows of the line between two squares that lie side by side."""
    one, other = _patches(left, scale, shapes), _patches(right, scale, shapes)
    patches = (one.get((scale.width, y), ()) + other.get((-1, y), ()) for y in range(scale.height))
    return tuple(_stamp([_shared_cell(patch, "│", shapes)]) for patch in patches)


@lru_cache(maxsize=4096)
def level_line(above: Tile, below: Tile, scale: Scale, shapes: bool) -> Stamp:
    one, other = _patches(above, scale, shapes), _patches(below, scale, shapes)
    patches = (one.get((x, scale.height), ()) + other.get((x, -1), ()) for x in range(scale.width))
    return _stamp([_shared_cell(patch, "─", shapes) for patch in patches])


@lru_cache(maxsize=4096)
def crossing(tiles: tuple[Tile, ...], line: str, scale: Scale, shapes: bool) -> Stamp:
    """Return the cell between four squares, from the top left to the bottom right."""
    corners = ((scale.width, scale.height), (-1, scale.height), (scale.width, -1), (-1, -1))
    patch: Patch = ()
    for tile, corner in zip(tiles, corners, strict=True):
        patch += _patches(tile, scale, shapes).get(corner, ())
    return _stamp([_shared_cell(patch, line, shapes)])
