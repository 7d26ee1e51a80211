"""Lines that grow at the bottom, such as moves or chat."""

from collections.abc import Callable
from typing import NamedTuple, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sshgame.tui.drawing import DIM, Canvas, Line, line_width, wrap_line
from sshgame.tui.host import ClientApp
from sshgame.tui.host.output.strips import strip_of
from sshgame.tui.widgets.text_field import TextField


class Entry(NamedTuple):
    label: Line
    text: Line
    """Its later rows are indented past the label."""


class Transcript(ScrollView):
    """Keeps the last entry in sight, unless the reader has scrolled away from it.

    Unlike `RichLog` it wraps again when resized. An entry is made and wrapped only when it comes
    near sight, so a match of thousands of moves costs no more to show than a short one.
    """

    def __init__(self, empty: str = "", *, id: str | None = None, at_end: bool = True) -> None:
        super().__init__(id=id)
        self._empty = empty
        self._count = 0
        self._entry_at: Callable[[int], Entry] = lambda _number: Entry("", "")
        self._rows: list[Entry | int] = []
        """An entry that is not wrapped yet takes one row, which holds its number."""
        self._wrapped_at = 0
        self._at_end = at_end

    def grow_to(self, count: int, entry_at: Callable[[int], Entry]) -> None:
        """`entry_at` returns any of the entries, by its number. Earlier ones have not changed."""
        self._entry_at = entry_at
        if count > self._count:
            self._rows += range(self._count, count)
            self._count = count
            self._show()

    def replace(self, count: int, entry_at: Callable[[int], Entry]) -> None:
        self._count, self._entry_at, self._rows = count, entry_at, list(range(count))
        self._show()

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) != self._wrapped_at:
            self._wrapped_at, self._rows = width, list(range(self._count))
        self._show()

    def _show(self) -> None:
        """Wrap what is in sight and the page above it, so that paging up skips no row."""
        if self._wrapped_at <= 0:
            return
        at_end, height = self._at_end, self.size.height
        last_top = max(len(self._rows) - height, 0)
        top = last_top if at_end else min(self.scroll_offset.y, last_top)
        self._wrap_rows(top, top + height)
        top += self._wrap_rows(max(top - height, 0), top)
        self.virtual_size = Size(self._wrapped_at, len(self._rows))
        self.refresh()
        if at_end or top != self.scroll_offset.y:
            y = self.max_scroll_y if at_end else top
            self.scroll_to(y=y, animate=False, immediate=True, force=True)

    def _wrap_rows(self, start: int, stop: int) -> int:
        """Return how many rows that has added."""
        before, rows = len(self._rows), []
        for row in self._rows[start:stop]:
            rows += self._rows_of(self._entry_at(row)) if isinstance(row, int) else [row]
        self._rows[start:stop] = rows
        return len(self._rows) - before

    def _rows_of(self, entry: Entry) -> list[Entry]:
        indent = line_width(entry.label)
        first, *rest = wrap_line(entry.text, self._wrapped_at - indent)
        return [Entry(entry.label, first), *(Entry(" " * indent, row) for row in rest)]

    def action_scroll_home(self) -> None:
        # Textual's own waits for a frame, and a line that came meanwhile would undo it.
        self.scroll_to(y=0, animate=False, immediate=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._at_end = new_value >= self.max_scroll_y
        top, height = self.scroll_offset.y, self.size.height
        if any(isinstance(row, int) for row in self._rows[max(top - height, 0) : top + height]):
            # Textual's animator may be the caller, and fails if it is scrolled from under it.
            self.call_next(self._show)

    def render_line(self, y: int) -> Strip:
        canvas = Canvas(self.scrollable_content_region.width, 1)
        canvas.fill(canvas.region, "panel")
        number = y + self.scroll_offset.y
        if number < len(self._rows) and self._wrapped_at > 0:
            row = self._rows[number]
            label, text = self._rows_of(self._entry_at(row))[0] if isinstance(row, int) else row
            end = canvas.line(canvas.region, 0, label, on="panel")
            canvas.line(canvas.region.shrink((0, 0, 0, end)), 0, text, on="panel")
        elif number == 0:
            canvas.line(canvas.region, 0, self._empty, DIM, on="panel")
        return strip_of(cast(ClientApp, self.app).palette, canvas.rows[0], canvas.inks[0])


class ChatBox(Vertical):
    """A transcript, over a field that takes the keys."""

    def __init__(self, field: TextField, empty: str, when_focused: str) -> None:
        """`when_focused` takes the place of the field's placeholder."""
        super().__init__()
        self.field, self.transcript = field, Transcript(empty)
        self.transcript.can_focus = False
        self._when_blurred, self._when_focused = field.placeholder, when_focused

    def compose(self) -> ComposeResult:
        yield self.transcript
        yield self.field

    def on_descendant_focus(self) -> None:
        self.field.placeholder = self._when_focused

    def on_descendant_blur(self) -> None:
        self.field.placeholder = self._when_blurred

    def action_scroll_pages(self, pages: int) -> None:
        self.transcript.scroll_relative(y=pages * self.transcript.size.height, animate=False)
