"""The base of every screen: title bar, body, status line, hints, and at most one dialog."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Protocol, TypeVar

from textual.geometry import Region

from sshgame.backend import Refusal
from sshgame.tui.engine.canvas import Align, Canvas, Line, wrap_line
from sshgame.tui.engine.cells import wrap
from sshgame.tui.engine.inks import ACCENT, BAD, STRONG, TEXT, Ink
from sshgame.tui.engine.keys import Click, Input, Paste
from sshgame.tui.engine.surface import Surface
from sshgame.tui.kit.hints import Hints, hint_bar

SMALLEST = (40, 20)

T = TypeVar("T")


def _roomy(canvas: Canvas) -> bool:
    return canvas.width >= SMALLEST[0] and canvas.height >= SMALLEST[1]


class Dialog(Protocol):
    """Lies over a page and takes its keys."""

    def draw(self, canvas: Canvas, area: Region, page: "Page") -> None: ...

    def hints(self) -> Hints: ...

    def press(self, key: str, page: "Page") -> None: ...

    def paste(self, text: str) -> None: ...


class Page(Surface):
    """Keep state in attributes and draw all of it in `draw`. Only changed cells are sent.

    The page is drawn again after every key, click, `act` and `after`; else call `redraw`.
    """

    heading = ""
    status_align: Align = "left"

    def __init__(self) -> None:
        super().__init__()
        self.dialog: Dialog | None = None
        self.notice: tuple[str, Ink] | None = None
        self._gone = False
        self._alarms: dict[Callable[[], object], asyncio.TimerHandle] = {}

    def draw(self, canvas: Canvas, area: Region) -> None:
        """Draw the body, which is everything between the title bar and the status line."""

    def corner(self) -> Line:
        """The right end of the title bar."""
        return ""

    def status(self) -> Line:
        """The status line, when there is no notice."""
        return ""

    def hints(self) -> Hints:
        return [("esc", "back")]

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()

    def press_quickly(self, key: str) -> bool:
        """Handle a key by changing a few cells of `canvas()`, or return False."""
        return False

    def entered(self) -> None:
        """The page is on top: for the first time, or because the one above has closed."""

    def closed(self) -> None:
        """The page is gone for good, perhaps with the whole connection."""

    def say(self, text: str, ink: Ink = TEXT) -> None:
        """Show a notice in the status line until the next key."""
        self.notice = (text, ink)
        self.redraw()

    def refuse(self, text: str) -> None:
        self.say(text, BAD)

    def ask(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self.redraw()

    def open(self, page: "Page") -> None:
        self.shell.push_screen(page)

    def close(self) -> None:
        """Close this page and any above it. Closing the home page leaves the game."""
        if self is self.shell.screen_stack[0]:
            self.shell.leave()
            return
        while self in self.shell.screen_stack:
            self.shell.pop()

    def touch_up(self, draw: Callable[[Canvas], object]) -> None:
        """Change a few cells without drawing the rest, unless something may lie over them."""
        if self._unobscured():
            draw(self.canvas())
            self.shell.paint_soon()
        else:
            self.redraw()

    def _unobscured(self) -> bool:
        return self.dialog is None and self.notice is None and _roomy(self.canvas())

    def act(self, work: Coroutine[Any, Any, T], then: Callable[[T], object] | None = None) -> None:
        """Await something without holding up keys. A refusal is shown in the status line."""

        async def run() -> None:
            try:
                result = await work
                if then and not self._gone:
                    self.shell.call(then, result)
            except Refusal as refusal:
                self.refuse(str(refusal))
            except Exception as error:
                self.shell.crashed(error)
            self.redraw()

        self.shell.spawn(run())

    def after(self, seconds: float, action: Callable[[], object], *, redraw: bool = True) -> None:
        """Call `action` once, unless the page closes first. Asking again moves the time."""

        def ring() -> None:
            del self._alarms[action]
            action()
            if redraw:
                self.redraw()

        if action in self._alarms:
            self._alarms[action].cancel()
        if not self._gone:
            self._alarms[action] = self.shell.later(seconds, ring)

    def on_screen_resume(self) -> None:
        if not self._gone and self.is_active:
            self._canvas = None
            self.entered()

    def release(self) -> None:
        if not self._gone:
            self._gone = True
            for alarm in self._alarms.values():
                alarm.cancel()
            self._alarms.clear()
            self.closed()

    def take(self, item: Input) -> None:
        if self._unobscured() and isinstance(item, str) and self.press_quickly(item):
            return
        canvas = self.canvas()
        if not _roomy(canvas):
            return
        self.notice = None
        if isinstance(item, Click):
            canvas.click(*item)
        elif not isinstance(item, Paste):
            self._route(item)
        elif self.dialog:
            self.dialog.paste(item.text)
        self.redraw()

    def _route(self, key: str, *_: int) -> None:
        if self.dialog:
            self.dialog.press(key, self)
        else:
            self.press(key)

    def compose_canvas(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        if not _roomy(canvas):
            need = f"More room, please: {SMALLEST[0]}x{SMALLEST[1]} or larger. Nothing is lost."
            top = max(height - len(wrap(need, width)), 0) // 2
            canvas.paragraph(canvas.region, top, need, ACCENT, align="center")
            return
        canvas.fill(Region(0, 0, width, 1), "bar")
        self.draw_bar(canvas, Region(1, 0, width - 2, 1))
        body = Region(0, 1, width, height - 3)
        self.draw(canvas, body)
        self._draw_status(canvas, Region(1, height - 2, width - 2, 1))
        if self.dialog:
            canvas.hotspots.clear()
            self.dialog.draw(canvas, body, self)
        self._draw_hints(canvas, (self.dialog or self).hints())

    def draw_bar(self, canvas: Canvas, bar: Region) -> None:
        end = canvas.line(bar, 0, self.heading, STRONG, on="bar") + 2
        rest = Region(end, 0, max(bar.right - end, 0), 1)
        canvas.line(rest, 0, self.corner(), align="right", on="bar")

    def _draw_status(self, canvas: Canvas, area: Region) -> None:
        rows = wrap_line([self.notice] if self.notice else self.status(), area.width)[:4]
        if len(rows) > 1:
            # Too long for its line, so it grows upwards over the body.
            area = area.grow((len(rows) - 1, 0, 0, 0))
            canvas.fill(area.grow((0, 1, 0, 1)), "page")
        for row, line in enumerate(rows):
            canvas.line(area, row, line, align=self.status_align)

    def _draw_hints(self, canvas: Canvas, hints: Hints) -> None:
        y = canvas.height - 1
        cells, inks, buttons = hint_bar(tuple(hints), canvas.width)
        canvas.stamp(0, y, cells, inks)
        for key, x, width in buttons:
            canvas.hotspot(Region(x, y, width, 1), partial(self._route, key))
