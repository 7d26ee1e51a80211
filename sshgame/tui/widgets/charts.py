"""Charts in cells, on a panel. Their shapes tell the series apart without colour."""

import math
from collections.abc import Sequence

from sshgame.tui.drawing import ACCENT, DIM, Canvas, Ink, Region, ink

MARK = "◉"
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_OURS = ink("good", "panel")
_THEIRS = ink("bad", "panel", bold=True)
_AXIS = DIM.on("panel")
_ROWS_FOR_AN_AXIS = 7


def _across(values: Sequence[int], length: int, width: int) -> list[int]:
    """The value in each column, where the whole width stands for `length` values."""
    places = (round(x * (length - 1) / max(width - 1, 1)) for x in range(width))
    return [values[place] for place in places if place < len(values)]


def _draw_columns(canvas: Canvas, area: Region, shares: Sequence[float], colour: Ink) -> None:
    eighths = [round(share * area.height * 8) for share in shares]
    for up in range(area.height):
        row = "".join(_EIGHTHS[max(min(height - 8 * up, 8), 0)] for height in eighths)
        canvas.put(area.x, area.bottom - 1 - up, row, colour)


def _draw_scale(canvas: Canvas, area: Region, top: str, bottom: str) -> Region:
    """Write the ends of the scale, and return the room beside them."""
    width = max(len(top), len(bottom))
    canvas.put(area.x, area.bottom - 1, bottom.rjust(width), _AXIS)
    canvas.put(area.x, area.y, top.rjust(width), _AXIS)
    return area.shrink((0, 0, 0, width + 1))


def _draw_axis(canvas: Canvas, area: Region, y: int, marks: Sequence[int], length: int) -> None:
    canvas.put(area.x, y, "─" * area.width, _AXIS)
    for turn in marks:
        x = round(turn * (area.width - 1) / max(length - 1, 1))
        canvas.put(area.x + x, y, MARK, ACCENT.on("panel"))


def draw_sparkline(canvas: Canvas, area: Region, values: Sequence[int]) -> None:
    """Columns from the lowest value to the highest."""
    low, high = min(values), max(values)
    if area.height > 1:
        area = _draw_scale(canvas, area, str(high), str(low))
    floor = 1 / (8 * area.height)
    shown = _across(values, len(values), min(area.width, 12 * len(values)))
    shares = [floor + (1 - floor) * (value - low) / (high - low or 1) for value in shown]
    _draw_columns(canvas, area, shares, _OURS)


def draw_race(
    canvas: Canvas,
    area: Region,
    ours: Sequence[int],
    theirs: Sequence[int],
    goal: int,
    marks: Sequence[int],
) -> None:
    """Two scores from 0 to `goal`, turn by turn: ours filled in, and theirs as a line.

    `marks` are turns to point at, where there is room.
    """
    turns = max(len(ours), len(theirs))
    has_axis = area.height >= _ROWS_FOR_AN_AXIS
    if has_axis:
        area = area.shrink((0, 0, 1, 0))
    area = _draw_scale(canvas, area, str(goal), "0")
    if has_axis:
        _draw_axis(canvas, area, area.bottom, marks, turns)
    shares = [max(score, 0) / goal for score in _across(ours, turns, area.width)]
    _draw_columns(canvas, area, shares, ink("rule", "panel"))
    last = None
    for x, score in enumerate(_across(theirs, turns, area.width), area.x):
        y = area.bottom - 1 - max(min(int(score / goal * area.height), area.height - 1), 0)
        start = y if last is None else last
        for row, glyph in enumerate(_step(start, y), min(start, y)):
            filled = canvas.rows[row][x] in "▅▆▇█"
            canvas.put(x, row, glyph, _THEIRS.on("rule" if filled else "panel"))
        last = y


def _step(start: int, end: int) -> str:
    """One column of a line that goes from one row to another, from the top down."""
    if start == end:
        return "─"
    upright = "│" * (abs(start - end) - 1)
    return f"╭{upright}╯" if end < start else f"╮{upright}╰"


def draw_balance(
    canvas: Canvas,
    area: Region,
    balance: Sequence[int],
    marks: Sequence[int],
    ours: Ink,
    theirs: Ink,
) -> None:
    """A lead rises from the middle and a deficit hangs from it. `marks` are turns to point at."""
    reach = max(*map(abs, balance), 1)
    half = (area.height - 1) // 2
    area = area.crop_size((area.width, 2 * half + 1))
    area = _draw_scale(canvas, area, f"+{reach}", f"-{reach}")
    shown = _across(balance, len(balance), area.width)
    ahead = [max(lead, 0) / reach for lead in shown]
    _draw_columns(canvas, area.crop_size((area.width, half)), ahead, ours.on("panel"))
    halves = [math.ceil(-lead / reach * half * 2) for lead in shown]
    for down in range(half):
        row = "".join(" ▀█"[max(min(depth - 2 * down, 2), 0)] for depth in halves)
        canvas.put(area.x, area.y + half + 1 + down, row, theirs.on("panel"))
    _draw_axis(canvas, area, area.y + half, marks, len(balance))
