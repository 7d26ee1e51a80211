"""The lines between the boards and the footer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sshgame.tui.drawing import CURSOR, TEXT, Canvas, Line, Region, ink, wrap_line
from sshgame.tui.widgets import DrawnWidget, Item

ROWS = 3
"""Kept free for them. More lines than this cover the bottom of the boards."""
_MOST_ROWS_OF_A_LINE = 4
_BUTTON_WIDTH = 13


class Row(NamedTuple):
    line: Line
    ground: str = "page"


class Buttons(NamedTuple):
    items: Sequence[Item]
    chosen: int


class MatchStatus(DrawnWidget):
    """Its lines are centred, and stand on its bottom edge."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._buttons: Buttons | None = None
        self.row_count = ROWS

    def show(self, lines: Sequence[Row], filler: Line = "", buttons: Buttons | None = None) -> None:
        """`filler` goes on top, if there is a row to spare. `buttons` take the last row."""
        width = self.client.size.width - 2
        rows = [
            Row(part, ground)
            for line, ground in lines
            for part in wrap_line(line, width)[:_MOST_ROWS_OF_A_LINE]
        ]
        if buttons:
            rows.append(Row(""))
        if filler and len(rows) < ROWS:
            rows.insert(0, Row(filler))
        self._rows, self._buttons = rows, buttons
        if (height := max(len(rows), ROWS)) != self.row_count:
            self.row_count = self.styles.height = height
            self.refresh()
            self.client.hold_input()
        else:
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        for y, (line, ground) in enumerate(self._rows, canvas.height - len(self._rows)):
            if ground != "page":
                canvas.fill(Region(0, y, canvas.width, 1), ground)
            canvas.line(Region(1, y, canvas.width - 2, 1), 0, line, align="center", on=ground)
        if self._buttons:
            self._draw_buttons(canvas, self._buttons)

    def _draw_buttons(self, canvas: Canvas, buttons: Buttons) -> None:
        left = (canvas.width - _BUTTON_WIDTH * len(buttons.items) + 1) // 2
        for index, button in enumerate(buttons.items):
            spot = Region(left + _BUTTON_WIDTH * index, canvas.height - 1, _BUTTON_WIDTH - 1, 1)
            if index == buttons.chosen:
                label = [(f"▸{button.key} {button.label:9}", CURSOR)]
            else:
                key = (f" {button.key} ", ink("accent", "bar", bold=True))
                label = [key, (f"{button.label:9}", TEXT.on("bar"))]
            canvas.line(spot, 0, label)
            if button.action:
                canvas.hotspot(spot, partial(_click, button.action))


def _click(action: Callable[[], object], _x: int, _y: int) -> None:
    action()
