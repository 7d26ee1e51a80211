"""Long ships, explosions and splashes, seen from above.

A square of even size has no middle cell. So each shape is centred on the cell that holds the text,
and a ship's shaded side fills the room that this leaves below it or to its right.
"""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

from sshgame.tui.board.picture import Cell, Picture, blank_picture, block, lettered
from sshgame.tui.board.raster import Layer, Point, rasterise
from sshgame.tui.board.tile import BROAD, HUGE, LARGE, MEDIUM, Scale

_LYING = ("west", "across", "east", "whole")


class _Beam(NamedTuple):
    """Across a ship, in cells: where its deck starts and ends, and the depth of its side."""

    start: float
    end: float
    side: float


# Each deck ends at the edge of a cell, since one cell cannot show deck, side and water.
_LYING_BEAMS = {MEDIUM: _Beam(0, 1, 0.5), LARGE: _Beam(0.5, 2, 0.5), HUGE: _Beam(0.375, 3, 0.5)}
_UPRIGHT_BEAMS = {MEDIUM: _Beam(0, 3, 0.5), LARGE: _Beam(0.5, 4, 1), HUGE: _Beam(1, 6, 1)}

# From the front of the square to its back: how far along, and the share of the full beam there.
_BOW = ((0.04, 0.0), (0.25, 0.5), (0.5, 0.82), (0.8, 1.0), (1.0, 1.0))
_MIDSHIPS = ((0.0, 1.0), (1.0, 1.0))
_STERN = ((0.0, 1.0), (0.55, 1.0), (0.76, 0.8), (0.88, 0.4))
_PROFILES = {
    "west": _BOW,
    "north": _BOW,
    "across": _MIDSHIPS,
    "along": _MIDSHIPS,
    "east": _STERN,
    "south": _STERN,
    "whole": ((0.04, 0.0), (0.2, 0.65), (0.4, 1.0), (0.65, 1.0), (0.8, 0.8), (0.88, 0.4)),
}

# In a single row, a lying ship is lower between its letters, which parts it from one alongside.
_ONE_ROW = {
    "west": "▗█▆",
    "across": "▆█▆",
    "east": "▆█▖",
    "north": "▗█▖",
    "along": "▐█▌",
    "south": "▝█▘",
    "whole": "▐█▌",
}
# Where blocks cannot be shown: the left and right edge of each part.
_EDGES = {
    "west": ("<", "="),
    "across": ("=", "="),
    "east": ("=", ">"),
    "north": ("/", "\\"),
    "along": ("|", "|"),
    "south": ("\\", "/"),
    "whole": ("<", ">"),
}
# A glyph, and how many cells it lies across and down from the text.
_FITTINGS = {
    "west": (("═", -2, 0), ("▪", 3, 0)),
    "across": (("▪", 3, 0), ("▪", 4, 0)),
    "east": (("═", 2, 0),),
    "north": (("▪", -1, 2), ("▪", 1, 2)),
    "along": (("▪", -1, 2), ("▪", 1, 2)),
    "south": (("║", 0, 1),),
    "whole": (),
}
_SMALL_DISCS = {MEDIUM: ("███ ", "▀▀▀ "), BROAD: (" ▄▄▄ ", " ███ ")}
_SMALL_BURSTS = {MEDIUM: ("███▌", "▀▀▀▘"), BROAD: ("▝▄▆▄▘", "▐███▌")}
_SIDE_COLOURS = {"fire": "scorch", "blaze": "scorch", "wreck": "char"}


def _star(scale: Scale, outer: float, inner: float, points: int) -> list[Point]:
    """Around the cell that holds the text. With equal radii it is a disc."""
    x = (scale.text_column + 0.5) / scale.columns
    y = (scale.text_row + 0.5) / scale.rows
    corners = []
    for index in range(2 * points):
        radius = inner if index % 2 else outer
        angle = tau * index / (2 * points)
        corners.append((x + radius * cos(angle), y + radius * sin(angle)))
    return corners


def _disc(scale: Scale, radius: float) -> list[Point]:
    return _star(scale, radius, radius, points=8)


def disc_picture(scale: Scale, colour: str, ground: str) -> Picture:
    if scale in _SMALL_DISCS:
        return _from_blocks(_SMALL_DISCS[scale], colour, ground)
    return rasterise([(colour, _disc(scale, 0.34))], scale, ground)


def _flames(scale: Scale, radius: float) -> list[Layer]:
    # Below this size the points of a star come out as lumps.
    if scale.rows < HUGE.rows:
        return [("fire", _disc(scale, radius * 0.88)), ("blaze", _disc(scale, 0.2))]
    return [("fire", _star(scale, radius, radius * 0.66, points=8)), ("blaze", _disc(scale, 0.21))]


def _from_blocks(rows: Sequence[str], paint: str, ground: str) -> Picture:
    return [[block(glyph, paint, ground) for glyph in row] for row in rows]


def burst_picture(scale: Scale, paint: str, ground: str) -> Picture:
    if scale.rows == 1:
        return blank_picture(scale, paint)
    if scale in _SMALL_BURSTS:
        return _from_blocks(_SMALL_BURSTS[scale], paint, ground)
    if paint == "fire":
        return rasterise(_flames(scale, 0.47), scale, ground)
    return rasterise([(paint, _star(scale, 0.5, 0.3, points=8))], scale, ground)


def _deck(part: str, scale: Scale, *, shaded_side: bool) -> list[Point]:
    lying = part in _LYING
    beam = _LYING_BEAMS[scale] if lying else _UPRIGHT_BEAMS[scale]
    cells = scale.rows if lying else scale.columns
    middle = (beam.start + beam.end) / 2 / cells
    half = (beam.end - beam.start) / 2 / cells
    depth = beam.side / cells if shaded_side else 0
    near = [(along, middle - half * share) for along, share in _PROFILES[part]]
    far = [(along, middle + half * share + depth) for along, share in _PROFILES[part]]
    corners = near + far[::-1]
    return corners if lying else [(across, along) for along, across in corners]


def _add_fittings(picture: Picture, part: str, scale: Scale, deck: str) -> None:
    """A gun at each end, and a hatch amidships, wherever the deck has a whole cell for it."""
    for glyph, across, down in _FITTINGS[part]:
        x, y = scale.text_column + across, scale.text_row + down
        if x < scale.columns and y < scale.rows and picture[y][x] == lettered(" ", deck):
            picture[y][x] = Cell(glyph, "turret", deck)


def hull_picture(part: str, scale: Scale, paint: str, ground: str) -> Picture:
    """Return one square of a long ship, in block characters."""
    if scale not in _LYING_BEAMS:
        blocks = _ONE_ROW[part]
        row = blocks[0] + blocks[1] * (scale.columns - 2) + blocks[2]
        return _from_blocks([row] * scale.rows, paint, ground)
    # Where there is room, the fire burns on the deck and the ship keeps its outline. The last
    # shot lights the deck up as it does the water.
    just_hit = ground == "last" and paint in ("fire", "wreck")
    burning = scale != MEDIUM and (paint == "fire" or just_hit)
    deck = paint
    if burning:
        deck = "last" if just_hit else "hull"
    layers: list[Layer] = [
        (_SIDE_COLOURS.get(deck, "keel"), _deck(part, scale, shaded_side=True)),
        (deck, _deck(part, scale, shaded_side=False)),
    ]
    if burning:
        return rasterise(layers + _flames(scale, 0.38), scale, ground)
    if scale == MEDIUM or paint in ("wreck", "blaze"):
        return rasterise(layers, scale, ground)
    picture = rasterise([*layers, ("turret", _disc(scale, 0.17))], scale, ground)
    _add_fittings(picture, part, scale, deck)
    return picture


def plain_hull_picture(part: str, scale: Scale, paint: str, ground: str) -> Picture:
    """Return one square of a long ship in ASCII, with a strip of water beside it if it fits."""
    picture = blank_picture(scale, ground)
    left, right = _EDGES[part]
    if part in _LYING:
        rows, width = picture[: max(scale.rows - 1, 1)], scale.columns
    else:
        rows, width = picture, 2 * scale.text_column + 1
    for y, row in enumerate(rows):
        is_end = (part, y) in (("north", 0), ("south", scale.rows - 1))
        if part not in _LYING:
            left, right = _EDGES[part if is_end else "along"]
        row[:width] = [lettered(glyph, paint) for glyph in left + " " * (width - 2) + right]
    return picture
