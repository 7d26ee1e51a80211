"""The base of Line API widgets, for what Textual has no widget: boards, the banner, charts."""

from collections.abc import Callable
from typing import Self, cast

from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from sshgame.tui.drawing import Canvas
from sshgame.tui.host import ClientApp
from sshgame.tui.host.output.strips import strip_of


class DrawnWidget(Widget):
    """Draws all of itself on a canvas, so CSS gives it a size and a place, but no border."""

    # It never scrolls, so the size that a layout gives it need not ask for another.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        self._canvas: Canvas | None = None
        super().__init__(id=id, classes=classes)
        self.client = cast(ClientApp, self.app)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def canvas(self) -> Canvas:
        """What the widget shows now."""
        canvas, (width, height) = self._canvas, self.outer_size
        if canvas is None or canvas.width != width or canvas.height != height:
            canvas = Canvas(width, height, self.client.capabilities.shapes)
            canvas.touched.update(range(height))
            self.draw(canvas)
            self._canvas = canvas
        return canvas

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._canvas = None
        if self.is_mounted and not self.client.settler.holding:
            self.client.settler.hold()
        return super().refresh(*regions, **options)

    def redraw(self) -> None:
        """As `refresh`, but past Textual's queues and compositor while nothing lies over it."""
        self._canvas = None
        self.client.frames.repaint_directly(self)

    def redraw_part(self, draw: Callable[[Canvas], object]) -> None:
        """As `redraw`, for a change of a few cells."""
        if self._canvas is not None:
            draw(self._canvas)
        self.client.frames.repaint_directly(self)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas()
        return strip_of(self.client.palette, canvas.rows[y], canvas.inks[y])

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual's own would keep a copy of each row for each player, to add borders to.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No rule of CSS changes how it looks."""

    def on_click(self, event: events.Click) -> None:
        self.canvas().click(event.x, event.y)


class Drawing(DrawnWidget):
    """Shows whatever a function draws."""

    def __init__(self, draw: Callable[[Canvas], object], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas)
