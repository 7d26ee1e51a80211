"""How one square looks at each scale.

Only glyphs that are one column wide in every terminal are used. That rules out the half blocks,
so hulls are cut from quadrants and coloured blanks.
"""

from functools import lru_cache
from typing import NamedTuple

from sshgame.games import Square
from sshgame.tui.drawing import ink


class Scale(NamedTuple):
    columns: int
    rows: int


SMALL, MEDIUM, LARGE = Scale(3, 1), Scale(4, 2), Scale(6, 3)
FLAT, BROAD = Scale(4, 1), Scale(5, 2)
HUGE, GIANT = Scale(8, 4), Scale(10, 5)
SHOOTING_SCALES = (HUGE, LARGE, MEDIUM, SMALL)
FLAGSHIP_SCALES = (GIANT, HUGE, LARGE, BROAD, MEDIUM, FLAT)
OPEN, MISS, HIT, SUNK, AIM, AFLOAT = "∙", "◦", "✕", "░", "◉", "▰"


class Tile(NamedTuple):
    text: str = OPEN
    ground: str = "sea"
    """The colour of the square, or of the water around its hull."""
    hull: str = ""
    """A key of _HULLS: which part of a ship lies here."""
    paint: str = "hull"
    frame: str = ""
    """`cursor`, `last`, `picked` or none."""
    caption: str = ""
    """Under the text, where there is room."""


Tiles = dict[Square, Tile]

# `#` is solid hull, and `▌` is drawn as `▐` with its colours swapped.
_HULLS: dict[str, dict[Scale, tuple[str, ...]]] = {
    "west": {SMALL: ("▐##",), MEDIUM: ("▗###", "▝###"), LARGE: (" ▟####", "▐#####", " ▜####")},
    "across": {SMALL: ("###",), MEDIUM: ("####",) * 2, LARGE: ("######",) * 3},
    "east": {SMALL: ("##▌",), MEDIUM: ("##▙▖", "##▛▘"), LARGE: ("###▙▖ ", "#####▌", "###▛▘ ")},
    "north": {SMALL: ("▐#▌",), MEDIUM: (" ▟▙ ", "▐##▌"), LARGE: ("  ▟▙  ", " ▟##▙ ", "▐####▌")},
    "along": {SMALL: ("▐#▌",), MEDIUM: ("▐##▌",) * 2, LARGE: ("▐####▌",) * 3},
    "south": {SMALL: ("▐#▌",), MEDIUM: ("▐##▌", "▝##▘"), LARGE: ("▐####▌", "▝####▘", " ▝##▘ ")},
    "up": {
        FLAT: ("###▌",),
        MEDIUM: (" ▴▖ ", "▝##▘"),
        BROAD: (" ▴▙▖ ", "▝###▘"),
        LARGE: ("  ▐▴  ", " ▗##▖ ", "▝####▘"),
    },
    "down": {
        FLAT: ("###▌",),
        MEDIUM: (" ▗▾ ", "▝##▘"),
        BROAD: (" ▗▟▾ ", "▝###▘"),
        LARGE: ("  ▾▌  ", " ▗##▖ ", "▝####▘"),
    },
    "burst": {
        BROAD: ("▗###▖", "▝###▘"),
        SMALL: ("###",),
        FLAT: ("####",),
        MEDIUM: ("▟##▙", "▜##▛"),
        LARGE: ("▗▟##▙▖", "######", "▝▜##▛▘"),
    },
}
_HEADINGS = {"up": "▴", "down": "▾"}
_TURRET = {(2, 2): "▗", (2, 3): "▖"}
_FITTINGS = {"west": {(1, 5): "▪"}, "across": {(1, 5): "▪"}, "north": _TURRET, "along": _TURRET}
_BRACKETS = {"cursor": "[]", "last": "()", "picked": "<>"}
_CORNERS = {"cursor": ("▛▜▙▟", "gold"), "last": ("▘▝▖▗", "foam"), "picked": ("▛▜▙▟", "foam")}
_LIGHT = {"hull", "deck", "keel", "chosen", "cursor", "blaze", "blue", "heat4", "heat5"}
_WATER = ("sea", "swell", "spent")
_LETTERING = {"sea": "foam", "swell": "foam", "spent": "ripple", "wreck": "flame"}

Cell = tuple[str, str, str]
"""A glyph, its colour and its background."""


def _lettering(ground: str) -> str:
    return "dark" if ground in _LIGHT else _LETTERING.get(ground, "bright")


def _shade(tile: Tile, scale: Scale, x: int, y: int) -> str:
    """Light falls from the top left, which also tells touching ships apart."""
    paint = tile.paint
    if scale == LARGE and tile.hull not in _HEADINGS:
        deckhouse = y == 1 and x in (2, 3)
        if paint == "fire":
            burning = tile.hull == "burst" or (y == 1 and x in (1, 4))
            return "blaze" if deckhouse else "fire" if burning else "shot"
        if deckhouse and paint in ("hull", "chosen"):
            return "shot"
    if paint == "fire" and scale == MEDIUM and tile.hull != "burst":
        return "fire" if x in (1, 2) and y == (tile.hull == "north") else "shot"
    if paint != "hull" or scale.rows == 1:
        return paint
    lying = tile.hull in ("west", "across", "east")
    depth = (y + 0.5) / scale.rows if lying else (x + 0.5) / scale.columns
    return "deck" if depth < 0.34 else "keel" if depth > 0.8 else "hull"


def _cell(glyph: str, colour: str, ground: str) -> Cell:
    if glyph in "# ":
        solid = colour if glyph == "#" else ground
        return " ", _lettering(solid), solid
    return ("▐", ground, colour) if glyph == "▌" else (glyph, colour, ground)


def _body(tile: Tile, scale: Scale, shapes: bool) -> list[list[Cell]]:
    outline = ["#" * scale.columns if tile.hull else " " * scale.columns] * scale.rows
    if tile.hull and shapes:
        outline = list(_HULLS[tile.hull].get(scale, outline))
    elif tile.hull in _HEADINGS and scale.rows > 1:
        outline = [" " * scale.columns] * scale.rows
        outline[1] = "#" * (scale.columns - 1) + " "
    return [
        [_cell(glyph, _shade(tile, scale, x, y), tile.ground) for x, glyph in enumerate(row)]
        for y, row in enumerate(outline)
    ]


def _write(row: list[Cell], text: str, colour: str = "") -> None:
    ground = row[(len(row) - 1) // 2][2]
    for x, glyph in enumerate(text, (len(row) - len(text) + (len(row) == 3)) // 2):
        row[x] = (glyph, colour or _lettering(ground), ground)


def _letter(cells: list[list[Cell]], tile: Tile, scale: Scale, shapes: bool) -> None:
    low = scale == BROAD or (scale == MEDIUM and tile.hull in ("up", "down", "north"))
    row = cells[1 if low else (scale.rows - 1) // 2]
    if tile.text == SUNK and shapes and scale.rows > 1:
        for line in cells:
            line[:] = [
                (SUNK, "fire", bg) if (g, bg) == (" ", "wreck") else (g, fg, bg)
                for g, fg, bg in line
            ]
    elif tile.text == OPEN:
        _write(
            row, OPEN if shapes else ".", "wave" if tile.ground in ("sea", "swell", "heat0") else ""
        )
    else:
        _write(row, tile.text, "bright" if tile.text == MISS else "")
    if scale == LARGE and shapes and tile.text.isalpha():
        for (y, x), glyph in _FITTINGS.get(tile.hull, {}).items():
            cells[y][x] = (glyph, "shot", cells[y][x][2])
    if tile.hull in _HEADINGS and (scale == FLAT or not shapes):
        beside = max((len(row) - len(tile.text)) // 2 - 1, 0)
        row[beside] = (_HEADINGS[tile.hull], _lettering(tile.paint), tile.paint)
    if tile.caption and scale == LARGE:
        _write(cells[-1], tile.caption)


def _enclose(cells: list[list[Cell]], tile: Tile, scale: Scale, shapes: bool) -> None:
    if scale == BROAD and tile.frame == "cursor":
        # This is Flagship at 80x24, where four corners would double the bytes of a key.
        cells[1][0], cells[1][-1] = (("[", "dark", "cursor"), ("]", "dark", "cursor"))
        return
    if scale == BROAD and not shapes:
        cells = cells[1:]
    if shapes and len(cells) > 1:
        glyphs, colour = _CORNERS[tile.frame]
        for glyph, (y, x) in zip(glyphs, ((0, 0), (0, -1), (-1, 0), (-1, -1)), strict=True):
            blank = cells[y][x][0] in (" ", SUNK)
            under = cells[y][x][2] if blank else tile.ground
            if tile.frame == "cursor" or (blank and not (y and scale == BROAD)):
                cells[y][x] = (glyph, "dark" if under in _LIGHT else colour, under)
        return
    for row in cells:
        ground = row[(len(row) - 1) // 2][2]
        if tile.frame != "last":
            ground = "cursor" if tile.frame == "cursor" else "chosen"
            row[:] = [(" " if g in "▐▗▖▝▘" else g, "dark", ground) for g, _, _ in row]
        if len(row) == 3 and len(tile.text) > 1:
            # Two characters leave room for one bracket.
            row[:] = [(glyph, _lettering(ground), ground) for glyph in " " + tile.text[-2:]]
        else:
            row[-1] = (_BRACKETS[tile.frame][1], _lettering(ground), ground)
        row[0] = (_BRACKETS[tile.frame][0], _lettering(ground), ground)


@lru_cache(maxsize=8192)
def sprite(tile: Tile, scale: Scale, shapes: bool, dark: bool) -> tuple[tuple[str, str], ...]:
    """Each row's characters and ink codes. `dark` alternates, to chequer the sea."""
    if tile.frame == "picked":
        tile = tile._replace(ground="lit")
    elif tile.ground == "sea" and not dark:
        tile = tile._replace(ground="swell")
    cells = _body(tile, scale, shapes)
    _letter(cells, tile, scale, shapes)
    if tile.frame:
        _enclose(cells, tile, scale, shapes)
    if tile.text == OPEN and not tile.frame:
        # A blank shows no colour of its own, so it takes the one that saves a change of ink.
        dot = next(fg for row in cells for glyph, fg, _ in row if glyph in (OPEN, "."))
        cells = [[(glyph, dot, bg) for glyph, _, bg in row] for row in cells]
    return tuple(
        (
            "".join(glyph for glyph, _, _ in row),
            "".join(ink(fg, bg, bold=bg not in _WATER).code for _, fg, bg in row),
        )
        for row in cells
    )
