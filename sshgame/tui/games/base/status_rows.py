"""The rows that say what has just happened and what to do, below a board or beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.tui.drawing import Align, Canvas, Line, Region, wrap_line

STATUS_ROWS = 3
"""Kept free below the boards. More lines than this cover their bottom."""
_MOST_ROWS_OF_A_LINE = 6


class Row(NamedTuple):
    line: Line
    ground: str | None = None
    """The colour of a band behind it."""


def wrap_rows(rows: Sequence[Row], width: int) -> list[Row]:
    return [
        Row(part, ground)
        for line, ground in rows
        for part in wrap_line(line, width)[:_MOST_ROWS_OF_A_LINE]
    ]


def draw_rows(canvas: Canvas, area: Region, rows: Sequence[Row], align: Align) -> None:
    """They stand on the area's bottom edge, with a margin of one column on each side."""
    for y, (line, ground) in enumerate(rows, area.bottom - len(rows)):
        canvas.fill(Region(area.x, y, area.width, 1), ground or "page")
        canvas.line(Region(area.x + 1, y, area.width - 2, 1), 0, line, align=align, on=ground)
