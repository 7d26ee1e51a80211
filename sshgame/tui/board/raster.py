"""Turns polygons into block characters.

A cell can show two colours, divided as one of the block characters divides it. The polygons are
filled on a finer grid of pixels, and each cell takes the character that matches its pixels best.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from sshgame.tui.board.picture import Cell, Picture, lettered
from sshgame.tui.board.tile import Scale

Point = tuple[float, float]
"""Across and down, from 0 to 1 within the square."""
Layer = tuple[str, Sequence[Point]]
"""A colour, and the corners of the polygon that it fills."""

_ACROSS, _DOWN = 4, 8
"""The pixels in a cell."""


def _mask(left: int, top: int, right: int, bottom: int) -> int:
    return sum(1 << (y * _ACROSS + x) for y in range(top, bottom) for x in range(left, right))


# With their two colours swapped, these give every other block character as well.
_BLOCKS = {
    "▄": _mask(0, 4, 4, 8),
    "▌": _mask(0, 0, 2, 8),
    "▁": _mask(0, 7, 4, 8),
    "▂": _mask(0, 6, 4, 8),
    "▃": _mask(0, 5, 4, 8),
    "▅": _mask(0, 3, 4, 8),
    "▆": _mask(0, 2, 4, 8),
    "▇": _mask(0, 1, 4, 8),
    "▎": _mask(0, 0, 1, 8),
    "▊": _mask(0, 0, 3, 8),
    "▘": _mask(0, 0, 2, 4),
    "▝": _mask(2, 0, 4, 4),
    "▖": _mask(0, 4, 2, 8),
    "▗": _mask(2, 4, 4, 8),
}


def _fill(pixels: list[list[str]], colour: str, corners: Sequence[Point]) -> None:
    width = len(pixels[0])
    edges = list(pairwise([*corners, corners[0]]))
    for index, row in enumerate(pixels):
        y = (index + 0.5) / len(pixels)
        crossings = sorted(
            x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
            if (y1 <= y) != (y2 <= y)
        )
        for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
            for x in range(max(round(enters * width), 0), min(round(leaves * width), width)):
                row[x] = colour


@lru_cache(maxsize=2048)
def _best_cell(pixels: tuple[str, ...]) -> Cell:
    commonest = Counter(pixels).most_common(2)
    first, most_matched = commonest[0]
    best = lettered(" ", first)
    if len(commonest) == 1:
        return best
    second = commonest[1][0]
    masks = dict.fromkeys(pixels, 0)
    for bit, colour in enumerate(pixels):
        masks[colour] |= 1 << bit
    for glyph, block in _BLOCKS.items():
        for fg, bg in ((first, second), (second, first)):
            matched = (masks[fg] & block).bit_count() + (masks[bg] & ~block).bit_count()
            if matched > most_matched:
                best, most_matched = Cell(glyph, fg, bg), matched
    return best


def rasterise(layers: Sequence[Layer], scale: Scale, ground: str) -> Picture:
    """Return the layers as cells, each layer drawn over those before it."""
    width, height = scale.columns * _ACROSS, scale.rows * _DOWN
    pixels = [[ground] * width for _ in range(height)]
    for colour, corners in layers:
        _fill(pixels, colour, corners)
    picture = []
    for top in range(0, height, _DOWN):
        cells = []
        for left in range(0, width, _ACROSS):
            inside: list[str] = []
            for row in pixels[top : top + _DOWN]:
                inside += row[left : left + _ACROSS]
            cells.append(_best_cell(tuple(inside)))
        picture.append(cells)
    return picture
