"""The base of our lists and tables."""

from typing import Self, cast

from textual import events
from textual.binding import Binding
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widgets import OptionList

from sshgame.tui.drawing import CURSOR, DIM, Canvas, Line, Region, spans_of, wrap
from sshgame.tui.host import ClientApp
from sshgame.tui.host.output.strips import copy_strips, strip_of

_BLANK = Content(" ")
"""Every option's prompt, so that Textual measures it only once."""
_FRAMES: LRUCache[object, tuple[list[Strip], Canvas]] = LRUCache(64)


class RowList(OptionList, inherit_bindings=False):
    """An `OptionList` that draws only the rows in sight, and can do so past the compositor.

    Other players change these rows for everyone who looks, and new prompts cost six times as much.
    """

    BINDINGS = [
        *OptionList.BINDINGS,
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]
    # Another number of rows need not lay out the screen, unless the list's own size follows it.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        self._changing_rows = False
        super().__init__(id=id, classes=classes)
        self.client = cast(ClientApp, self.app)
        self.heading_rows = 0
        """The first options, which stay at the top and take no cursor."""
        self.empty = ""
        """Shown while there are no rows."""
        self.keeps_cursor = False
        """Whether the cursor shows even while something else has the focus."""

    def line_at(self, index: int, width: int, *, marked: bool) -> Line:
        """Return an option's text."""
        raise NotImplementedError

    def rows_changed(self, count: int, cursor: int) -> None:
        """Say how many options there are now, and which has the cursor."""
        self._changing_rows = True
        if count != self.option_count:
            top = self.scroll_y
            self.set_options([_BLANK] * count).scroll_y = top
            self.refresh(layout=self.styles.auto_dimensions)
        self.highlighted = cursor
        self._changing_rows = False
        if self.is_mounted:
            self.client.frames.repaint_directly(self)

    def refresh(self, *regions: Region, layout: bool = False, **options: bool) -> Self:
        """For other rows or another cursor, Textual would render most of the screen again."""
        if self._changing_rows and not layout:
            return self
        return super().refresh(*regions, layout=layout, **options)

    def validate_highlighted(self, highlighted: int | None) -> int | None:
        index = super().validate_highlighted(highlighted)
        return None if index is None else max(index, self.heading_rows)

    def scroll_to_highlight(self, top: bool = False) -> None:
        if self.option_count <= self.size.height and not self.scroll_y:
            return
        super().scroll_to_highlight(top)
        if (above := (self.highlighted or 0) - self.heading_rows) < self.scroll_offset.y:
            self.scroll_to(y=above, animate=False, immediate=True)

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """It draws its own cursor, so it needs no new styles."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "select" or bool(self.options)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and self.heading_rows <= at.y < self.option_count - self.scroll_offset.y:
            self.row_clicked(at.y + self.scroll_offset.y)

    def row_clicked(self, index: int) -> None:
        self.highlighted = index
        self.action_select()

    def canvas(self) -> Canvas:
        """What it shows now, within its frame."""
        canvas = Canvas(*self.scrollable_content_region.size)
        canvas.fill(canvas.region, "panel")
        area, top = canvas.region, self.scroll_offset.y
        if not self.options:
            above = max(canvas.height - len(wrap(self.empty, canvas.width)), 0) // 2
            canvas.paragraph(area, above, self.empty, DIM.on("panel"), align="center")
        cursor = self.highlighted if self.has_focus or self.keeps_cursor else None
        for y in range(min(canvas.height, self.option_count - top)):
            index = y if y < self.heading_rows else top + y
            line = self.line_at(index, canvas.width, marked=index == cursor)
            if index == cursor:
                canvas.put(0, y, " " * canvas.width, CURSOR)
                canvas.line(area, y, [(text, CURSOR) for text, _ in spans_of(line)])
            else:
                spans = spans_of(line)
                canvas.line(
                    area, y, [(t, i.on("panel") if i.bg == "page" else i) for t, i in spans]
                )
        return canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        strips, frame = self._frame()
        strips, whole, inside = strips.copy(), frame.copy(), self.canvas()
        left, top = self.styles.gutter.top_left
        for y, (cells, inks) in enumerate(zip(inside.rows, inside.inks, strict=True), top):
            whole.stamp(left, y, cells, inks)
            strips[y] = strip_of(self.client.palette, whole.rows[y], whole.inks[y])
        return [strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self.size.width, self.rich_style)

    def _frame(self) -> tuple[list[Strip], Canvas]:
        """Its border and padding, rendered once for all. Only the strips keep a title's links."""
        palette, size, styles = self.client.palette, self.outer_size, self.styles
        titles = self.border_title, self.border_subtitle, styles.border_title_color
        key = palette, size, styles.border, styles.padding, titles, self.background_colors
        if key not in _FRAMES:
            strips, frame = super().render_lines(size.region), Canvas(*size)
            for y, strip in enumerate(strips):
                copy_strips(frame, 0, y, [strip], palette)
            _FRAMES[key] = strips, frame
        return _FRAMES[key]
