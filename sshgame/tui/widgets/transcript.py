"""Lines that grow at the bottom, such as moves or chat."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sshgame.tui.drawing import DIM, Canvas, Line, line_width, wrap_line
from sshgame.tui.host import ClientApp
from sshgame.tui.host.output.strips import strip_of


class Entry(NamedTuple):
    label: Line
    text: Line
    """Its later rows are indented past the label."""


class Transcript(ScrollView):
    """Keeps the last entry in sight, unless the reader has scrolled away from it.

    Unlike `RichLog` it wraps again when resized, and renders only the rows that are in sight.
    """

    def __init__(self, empty: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._empty = empty
        self._entries: list[Entry] = []
        self._rows: list[Entry] = []
        self._wrapped_at = 0
        self._at_end = True

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, entries: Sequence[Entry]) -> None:
        if entries:
            self._entries += entries
            self._append_rows(entries)

    def replace(self, entries: Sequence[Entry]) -> None:
        if list(entries) != self._entries:
            self._entries, self._rows = list(entries), []
            self._append_rows(entries)

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) != self._wrapped_at:
            self._wrapped_at, self._rows = width, []
            self._append_rows(self._entries)
        else:
            self._append_rows([])

    def _append_rows(self, entries: Sequence[Entry]) -> None:
        if self._wrapped_at <= 0:
            return
        for label, text in entries:
            indent = line_width(label)
            first, *rest = wrap_line(text, self._wrapped_at - indent)
            self._rows += [Entry(label, first), *(Entry(" " * indent, row) for row in rest)]
        self.virtual_size = Size(self._wrapped_at, len(self._rows))
        self.refresh()
        if self._at_end:
            self.scroll_to(y=self.max_scroll_y, animate=False, immediate=True, force=True)

    def action_scroll_home(self) -> None:
        # Textual's own waits for a frame, and a line that came meanwhile would undo it.
        self.scroll_to(y=0, animate=False, immediate=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._at_end = new_value >= self.max_scroll_y

    def render_line(self, y: int) -> Strip:
        canvas = Canvas(self.scrollable_content_region.width, 1)
        canvas.fill(canvas.region, "panel")
        number = y + self.scroll_offset.y
        if number < len(self._rows):
            label, text = self._rows[number]
            end = canvas.line(canvas.region, 0, label, on="panel")
            canvas.line(canvas.region.shrink((0, 0, 0, end)), 0, text, on="panel")
        elif number == 0:
            canvas.line(canvas.region, 0, self._empty, DIM, on="panel")
        return strip_of(cast(ClientApp, self.app).palette, canvas.rows[0], canvas.inks[0])
