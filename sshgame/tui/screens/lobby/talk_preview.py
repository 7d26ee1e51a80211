"""The last lines of the lobby's talk, under its lists."""

from collections.abc import Callable

from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.tui.drawing import (
    ACCENT,
    DIM,
    STRONG,
    Canvas,
    Line,
    Region,
    line_width,
    spans_of,
    wrap_line,
)
from sshgame.tui.screens.people import talk_entry
from sshgame.tui.widgets import DrawnWidget

_ROWS_FOR_A_FRAME = 5


class TalkPreview(DrawnWidget):
    """Drawn, since every visitor has one, and each line that is said repaints them all."""

    def __init__(self, session: Session, columns: Callable[[], Region]) -> None:
        """`columns` returns the part of the screen with whose sides it lines up."""
        super().__init__()
        self._session = session
        self._columns = columns
        self._shown: list[TalkLine] = []

    def _latest(self) -> list[TalkLine]:
        return self._session.talk.lines[-max(self.outer_size.height, 1) :]

    def out_of_date(self) -> bool:
        return self._latest() != self._shown

    def catch_up(self) -> None:
        if self.out_of_date():
            self._shown = self._latest()
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        self._shown = self._latest()
        columns = self._columns()
        area = Region(columns.x, 0, columns.width, canvas.height).intersection(canvas.region)
        if not area:
            return
        canvas.hotspot(area, lambda *_: self.client.simulate_key("t"))
        if canvas.height >= _ROWS_FOR_A_FRAME:
            area = canvas.box(area, [("Talk", STRONG)], "panel")
        else:
            canvas.fill(area, "panel")
        rows = [row for line in self._shown for row in self._rows_of(line, area.width)]
        for y, row in enumerate(rows[-area.height :] or [self._invitation()]):
            canvas.line(area, y, row, on="panel")

    def _rows_of(self, line: TalkLine, width: int) -> list[Line]:
        label, text = talk_entry(self._session, line)
        indent = line_width(label)
        first, *rest = wrap_line(text, width - indent)
        return [[*spans_of(label), *first], *([(" " * indent, DIM), *row] for row in rest)]

    def _invitation(self) -> Line:
        if self._session.talk.objection:
            return [("No news lately.", DIM)]
        return [("Press ", DIM), ("t", ACCENT), (" to say hello.", DIM)]
