"""Charts in cells, on a panel. Their shapes tell the series apart without colour."""

import math
from collections.abc import Sequence

from sshgame.tui.kit import ACCENT, DIM, Canvas, Ink, Region, ink

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_OURS, _THEIRS, _AXIS = ink("sky", "panel"), ink("flame", "panel", bold=True), DIM.on("panel")


def _across(values: Sequence[int], length: int, width: int) -> list[int]:
    """The value in each column, where the whole width stands for `length` values."""
    places = (round(x * (length - 1) / max(width - 1, 1)) for x in range(width))
    return [values[place] for place in places if place < len(values)]


def _draw_columns(canvas: Canvas, area: Region, shares: Sequence[float], colour: Ink) -> None:
    eighths = [round(share * area.height * 8) for share in shares]
    for up in range(area.height):
        row = "".join(_EIGHTHS[max(min(height - 8 * up, 8), 0)] for height in eighths)
        canvas.put(area.x, area.bottom - 1 - up, row, colour)


def _label(canvas: Canvas, area: Region, top: str, bottom: str) -> Region:
    """Write the ends of the scale, and return the room beside them."""
    width = max(len(top), len(bottom))
    canvas.put(area.x, area.bottom - 1, bottom.rjust(width), _AXIS)
    canvas.put(area.x, area.y, top.rjust(width), _AXIS)
    return area.shrink((0, 0, 0, width + 1))


def draw_sparkline(canvas: Canvas, area: Region, values: Sequence[int]) -> None:
    low, high = min(values), max(values)
    if area.height > 1:
        area = _label(canvas, area, str(high), str(low))
    floor = 1 / (8 * area.height)
    shown = _across(values, len(values), min(area.width, 3 * len(values)))
    shares = [floor + (1 - floor) * (value - low) / (high - low or 1) for value in shown]
    _draw_columns(canvas, area, shares, _OURS)


def draw_gauge(canvas: Canvas, row: Region, start: float, end: float, colour: Ink) -> None:
    """Fill the part of a row between two shares of its width."""
    first, last = sorted(round(max(min(share, 1), 0) * row.width) for share in (start, end))
    canvas.put(row.x, row.y, "─" * row.width, ink("line", "panel"))
    canvas.put(row.x + first, row.y, "█" * (last - first), colour.on("panel"))


def draw_race(
    canvas: Canvas, area: Region, ours: Sequence[int], theirs: Sequence[int], goal: int
) -> None:
    """Hits so far, turn by turn: ours filled in, and theirs as a line."""
    area, turns = _label(canvas, area, str(goal), "0"), max(len(ours), len(theirs))
    shares = [hits / goal for hits in _across(ours, turns, area.width)]
    _draw_columns(canvas, area, shares, ink("tide", "panel"))
    last = area.bottom - 1
    for x, hits in enumerate(_across(theirs, turns, area.width), area.x):
        top = area.bottom - 1 - min(int(hits / goal * area.height), area.height - 1)
        for y, glyph in enumerate("╭" + "│" * (last - top - 1) + "╯" if top < last else "─", top):
            canvas.put(x, y, glyph, _THEIRS.on("tide" if canvas.rows[y][x] in "▅▆▇█" else "panel"))
        last = top


def draw_balance(
    canvas: Canvas, area: Region, balance: Sequence[int], marks: Sequence[int]
) -> None:
    """A lead rises from the middle and a deficit hangs from it. `marks` are moves to point at."""
    reach, half = max(*map(abs, balance), 1), (area.height - 1) // 2
    area = _label(canvas, area.crop_size((area.width, 2 * half + 1)), f"+{reach}", f"-{reach}")
    shown = _across(balance, len(balance), area.width)
    ahead = [max(lead, 0) / reach for lead in shown]
    _draw_columns(canvas, area.crop_size((area.width, half)), ahead, _OURS)
    canvas.put(area.x, area.y + half, "─" * area.width, _AXIS)
    glyphs = " '#" if canvas.look.ascii else " ▀█"
    halves = [math.ceil(-lead / reach * half * 2) for lead in shown]
    for down in range(half):
        row = "".join(glyphs[max(min(depth - 2 * down, 2), 0)] for depth in halves)
        canvas.put(area.x, area.y + half + 1 + down, row, _THEIRS)
    for move in marks:
        x = round(move * (area.width - 1) / max(len(balance) - 1, 1))
        canvas.put(area.x + x, area.y + half, "◉", ACCENT.on("panel"))
