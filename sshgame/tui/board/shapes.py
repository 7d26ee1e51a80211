"""Ships, explosions and discs seen from above, and the block characters that show them best.

A shape is a function of a point in the square, across and down from -1 to 1. It is sampled on
pixels finer than the cells, and each cell takes the character that matches its pixels best.
"""

from collections.abc import Callable
from functools import lru_cache
from math import atan2, cos, hypot

from sshgame.tui.board.tile import HUGE, LARGE, Scale

Shape = Callable[[float, float], str | None]
"""Gives the colour at a point, or None for water."""
Patch = tuple[tuple[str, int], ...]
"""Part of one cell: each colour, with a bit for each pixel that has it."""

LYING = ("west", "across", "east", "whole")
_BOWS, _STERNS = ("west", "north", "whole"), ("east", "south", "whole")
# For each paint, the colour of the hull and of the upper works.
_HULL_COLOURS = {
    "hull": ("hull", "deck"),
    "fire": ("hull", "deck"),
    "ablaze": ("wreck", "char"),
    "wreck": ("wreck", "char"),
}
_SHADED_SIDES = {"hull": ("hull", "deck"), "fire": ("hull", "deck"), "chosen": ("chosen", "last")}

_ACROSS, _DOWN = 4, 8
_WHOLE_CELL = (1 << _ACROSS * _DOWN) - 1
# Half of a ship's beam. These end on lines that block characters can draw.
_BEAMS = {LARGE: 2 / 3, HUGE: 5 / 8}


def _mask(left: int, top: int, right: int, bottom: int) -> int:
    return sum(1 << (y * _ACROSS + x) for y in range(top, bottom) for x in range(left, right))


# With their two colours swapped, these give every other block character as well.
_BLOCKS = {
    "▄": _mask(0, 4, 4, 8),
    "▌": _mask(0, 0, 2, 8),
    **{glyph: _mask(0, 8 - size, 4, 8) for size, glyph in enumerate("▁▂▃▄▅▆▇", 1)},
    "▎": _mask(0, 0, 1, 8),
    "▊": _mask(0, 0, 3, 8),
    "▘": _mask(0, 0, 2, 4),
    "▝": _mask(2, 0, 4, 4),
    "▖": _mask(0, 4, 2, 8),
    "▗": _mask(2, 4, 4, 8),
}


def disc(colour: str) -> Shape:
    return lambda x, y: colour if hypot(x, y) < 0.66 else None


def counter(colour: str) -> Shape:
    """For squares in which a disc would come out as a lump."""
    return lambda x, y: colour if max(abs(x), abs(y)) < 0.75 else None


def burst(colour: str, scale: Scale, size: float = 1) -> Shape:
    # On a small square the points of a star come out as lumps.
    points = 0.13 if scale.rows >= HUGE.rows else 0

    def shape(x: float, y: float) -> str | None:
        reach = hypot(x, y) / size
        if colour == "fire" and reach < 0.38:
            return "blaze"
        return colour if reach < 0.86 + points * cos(7 * atan2(x, -y)) else None

    return shape


def _breadth(part: str, along: float) -> float:
    """The share of the full beam: a pointed bow, and a round stern."""
    if part in _BOWS and along < 0.5:
        return 1 - ((0.5 - along) / 1.4) ** 2
    if part in _STERNS and along > 0.1:
        return float(max(1 - ((along - 0.1) / 0.7) ** 2, 0) ** 0.5)
    return 1


def _is_breach(along: float, across: float) -> bool:
    """A wreck is holed on each side in turn."""
    return along > 0.5 if across < 0 else along < -0.5


def hull(part: str, paint: str, scale: Scale) -> Shape:
    """Its upper works run down the middle, one cell wide, from the first square to the last."""
    beam, roomy = _BEAMS.get(scale, 3 / 4), scale in _BEAMS
    flames = burst("fire", scale, 0.9)
    lying, burning = part in LYING, paint in ("fire", "ablaze")
    upper_works = 1 / scale.rows if lying else (3 if roomy else 1) / scale.columns
    turret = (3 if roomy else 1) / scale.columns if lying else 1 / scale.rows
    first = -turret if part in _BOWS else -1
    last = turret if part in _STERNS else 1

    def shape(x: float, y: float) -> str | None:
        along, across = (x, y) if lying else (y, x)
        if burning and roomy and (flame := flames(x, y)):
            return flame
        if abs(across) >= beam * _breadth(part, along):
            return None
        inside = abs(across) < upper_works and first <= along <= last
        if paint == "wreck" and not inside and _is_breach(along, across):
            return None
        if roomy and paint in _SHADED_SIDES:
            # There is room for a turret on each square, and for a side in the shade.
            if abs(x) < 3 / scale.columns and abs(y) < 1 / scale.rows:
                return "shot"
            return _SHADED_SIDES[paint][across > (upper_works if lying else beam - 0.16)]
        if burning and not roomy:
            return "blaze" if hypot(x, y) < 0.38 else "fire"
        return _HULL_COLOURS.get(paint, (paint, paint))[inside]

    return shape


def sample(shape: Shape, scale: Scale) -> dict[tuple[int, int], Patch]:
    """Return the cells that a shape touches, by column and row within the square.

    The square reaches halfway into each line around it. Those are at -1, and at its width and
    height.
    """
    width, height = scale.columns * _ACROSS, scale.rows * _DOWN
    left, top = scale.ruled_columns * _ACROSS // 2, scale.ruled_rows * _DOWN // 2
    cells: dict[tuple[int, int], dict[str, int]] = {}
    for y in range(height):
        for x in range(width):
            if colour := shape((2 * x + 1) / width - 1, (2 * y + 1) / height - 1):
                (column, across), (row, down) = divmod(x - left, _ACROSS), divmod(y - top, _DOWN)
                masks = cells.setdefault((column, row), {})
                masks[colour] = masks.get(colour, 0) | 1 << (down * _ACROSS + across)
    return {at: tuple(masks.items()) for at, masks in cells.items()}


@lru_cache(maxsize=2048)
def best_block(patch: Patch) -> tuple[str, str, str]:
    """Return the glyph and the two colours that come nearest. The rest of the cell is sea."""
    masks = {"sea": _WHOLE_CELL}
    for colour, mask in patch:
        masks["sea"] &= ~mask
        masks[colour] = masks.get(colour, 0) | mask
    first, second, *_ = sorted(masks, key=lambda name: -masks[name].bit_count()) * 2
    best, most_matched = (" ", first, first), masks[first].bit_count()
    for glyph, block in _BLOCKS.items():
        for fg, bg in ((first, second), (second, first)):
            matched = (masks[fg] & block).bit_count() + (masks[bg] & ~block).bit_count()
            if matched > most_matched:
                best, most_matched = (glyph, fg, bg), matched
    return best
