"""A screen that is a single Line API widget, drawn on a canvas."""

from typing import TYPE_CHECKING, Any, Self, cast

from textual.geometry import Region
from textual.strip import Strip

from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.internals import LeanScreen
from sshgame.tui.engine.keys import Input
from sshgame.tui.engine.strips import strip_of

if TYPE_CHECKING:
    from sshgame.tui.engine.shell import Shell


class Surface(LeanScreen):
    def __init__(self) -> None:
        self._canvas: Canvas | None = None
        # `app` is whichever app is running now, and news arrives on other players' tasks.
        self.shell = cast("Shell", self.app)
        super().__init__()
        self.shell.surfaces.add(self)

    def compose_canvas(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def take(self, item: Input) -> None:
        raise NotImplementedError

    def release(self) -> None:
        """Let go of timers and listeners. It may be called twice."""
        raise NotImplementedError

    def canvas(self) -> Canvas:
        """What the screen shows now. Drawing on it changes those cells alone."""
        canvas, size = self._canvas, self.shell.size
        if canvas is None or (canvas.width, canvas.height) != size:
            canvas = Canvas(size.width, size.height, self.shell.look)
            self.compose_canvas(canvas)
            self._canvas = canvas
        return canvas

    def redraw(self) -> None:
        """Draw again before the next frame. Safe from any task, and cheap to call often."""
        self._canvas = None
        self.shell.paint_soon()

    def on_screen_suspend(self) -> None:
        self._canvas = None

    def refresh(self, *regions: Region, **options: Any) -> Self:
        # Textual asks for this as a screen comes into view, and would start a timer for it.
        self.shell.paint_soon()
        return self

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas()
        return strip_of(canvas.rows[y], canvas.inks[y])

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y) for y in crop.line_range]
