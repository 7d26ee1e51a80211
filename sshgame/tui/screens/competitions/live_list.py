"""A framed list whose rows come and go while many are looking.

It draws only the rows in sight. A stock table or list would lay out every row again, for every
viewer, at each result.
"""

from collections.abc import Hashable, Sequence

from textual.binding import Binding

from sshgame.tui.drawing import CURSOR, DIM, STRONG, Canvas, Region
from sshgame.tui.widgets import DrawnWidget


class LiveList(DrawnWidget, can_focus=True):
    """The cursor stays on its row as that moves up and down."""

    HEADING_ROWS = 0
    BINDINGS = [
        Binding("down,j", "step(1)", show=False),
        Binding("up,k", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "step(-1000)", show=False),
        Binding("end", "step(1000)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.row_keys: Sequence[Hashable] = ()
        self.marked_key: Hashable = None
        self._top = 0

    @property
    def cursor(self) -> int:
        return self.row_keys.index(self.marked_key) if self.marked_key in self.row_keys else 0

    @property
    def _room(self) -> int:
        return max(self.size.height - 2 - self.HEADING_ROWS, 1)

    def mark(self, index: int) -> None:
        if self.row_keys:
            self.marked_key = self.row_keys[max(0, min(index, len(self.row_keys) - 1))]
            self.redraw()

    def action_step(self, step: int) -> None:
        self.mark(self.cursor + step)

    def action_page(self, step: int) -> None:
        self.action_step(step * self._room)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def clicked(self, index: int) -> None:
        self.mark(index)

    def draw_frame(
        self, canvas: Canvas, title: str, empty: str
    ) -> tuple[Region, range, int | None]:
        """Return the inside, the rows in sight, and the one of them that is lit."""
        count, cursor, room = len(self.row_keys), self.cursor, self._room
        top = self._top = max(min(self._top, cursor, count - room), cursor - room + 1, 0)
        shown = range(top, min(top + room, count))
        part = f" {top + 1} to {shown.stop} of {count}" if len(shown) < count else ""
        inside = canvas.box(canvas.region, [(title, STRONG), (part, DIM)], "panel")
        rows = Region(1, inside.y + self.HEADING_ROWS, canvas.width - 2, len(shown))
        canvas.hotspot(rows, lambda _x, y: self.clicked(top + y))
        if not count:
            canvas.line(inside, (inside.height - 1) // 2, empty, DIM, align="center", on="panel")
        if not count or self.screen.focused is not self:
            return inside, shown, None
        canvas.put(rows.x, rows.y + cursor - top, "▸".ljust(rows.width), CURSOR)
        return inside, shown, cursor
