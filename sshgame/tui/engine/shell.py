"""One client's Textual app: its stack of surfaces, its input and its frames."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any, cast
from weakref import WeakSet

from textual.events import Resize
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from sshgame.channel import Channel, Terminal, clamp_size
from sshgame.config import Limits
from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.driver import ChannelDriver
from sshgame.tui.engine.internals import LeanApp
from sshgame.tui.engine.keyboard import Keyboard
from sshgame.tui.engine.keys import Input
from sshgame.tui.engine.look import Look, detect_look
from sshgame.tui.engine.painter import Painter
from sshgame.tui.engine.repaints import shared_repaints
from sshgame.tui.engine.strips import copy_strips
from sshgame.tui.engine.surface import Surface

RESIZE_SECONDS = 0.1
"""Dragging a window's edge repaints no more often than this."""
RESIZE_CELLS = 8000
"""A screen larger than this waits longer, in proportion."""
MOST_POPPED = 4
"""Keys wait while Textual has this many screens still to remove, or they could pile up."""

# A callback holds its context, and would keep alive the app of whoever scheduled it.
_NO_CONTEXT = contextvars.Context()

log = logging.getLogger(__name__)


class Shell(LeanApp):
    """Textual mounts, lays out and composes each screen.

    Keys and later repaints skip its queues and its compositor, which would cost several times
    the whole SSH round trip.
    """

    closing = True
    """This default answers the calls that still come after the app is dismantled."""

    def __init__(self, channel: Channel, limits: Limits, home: Callable[[], Surface]) -> None:
        super().__init__(driver_class=partial(self._make_driver, channel))
        self.channel = channel
        self.terminal = channel.terminal or Terminal()
        self.look = detect_look(self.terminal)
        self._failed = False
        self.closing = False
        self.curtain = False
        """While it is down, no frame is sent."""
        self.surfaces: WeakSet[Surface] = WeakSet()
        self._jobs: set[asyncio.Task[None]] = set()
        self._home = home
        self._event_loop = asyncio.get_running_loop()
        self._popped = 0
        self._keyboard = Keyboard(
            channel, limits, partial(self.call, self._take), lambda: self._popped < MOST_POPPED
        )
        self._painter = Painter()
        self.repaints = shared_repaints()
        self._own_context: contextvars.Context | None = None
        self._paint_due = self._bell_due = False
        self._wanted_size = clamp_size(*self.terminal.size)
        self._resizing: asyncio.TimerHandle | None = None

    def _make_driver(self, channel: Channel, app: "Shell", **arguments: Any) -> ChannelDriver:
        self._output = ChannelDriver(channel, app, **arguments)
        return self._output

    async def serve(self) -> bool:
        """Run until the player leaves, and restore the terminal. False after a crash."""
        try:
            await self.run_async(size=self._wanted_size)
        finally:
            self.closing = True
            self._keyboard.close()
            if self._resizing:
                self._resizing.cancel()
            for surface in tuple(self.surfaces):
                surface.release()
        sound = not self._failed
        self._after_jobs(self._dismantle)
        return sound

    def _after_jobs(self, action: Callable[[], None]) -> None:
        # Work under way is never cancelled: it may be half way through storing a move.
        finished = asyncio.gather(*self._jobs, return_exceptions=True)
        finished.add_done_callback(lambda _: action(), context=_NO_CONTEXT)

    def pop(self) -> None:
        top = self.top
        self._popped += 1
        self.pop_screen()
        top.release()

    def removed(self, screen: Screen[Any]) -> None:
        self._popped -= 1
        self.surfaces.discard(cast(Surface, screen))
        # A screen is full of cycles, and would otherwise last until a full collection.
        self._after_jobs(vars(screen).clear)

    def _dismantle(self) -> None:
        for surface in tuple(self.surfaces):
            vars(surface).clear()
        self.dismantle()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        job = asyncio.create_task(work, name="page action")
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)

    def get_default_screen(self) -> Surface:
        self._own_context = contextvars.copy_context()
        return self._home()

    def on_mount(self) -> None:
        if self.closing:
            self.exit()
        self.soon(self.opened)

    def opened(self) -> None:
        """The home screen is up. Input that came early is delivered from here on."""
        self.channel.attach(self)

    @property
    def top(self) -> Surface:
        return cast(Surface, self.screen)

    def leave(self) -> None:
        """The player wants out."""
        self.stop()

    def stop(self) -> None:
        if not self.closing and self._own_context:
            self._event_loop.call_soon(self.exit, context=self._own_context)
        self.closing = True

    def crashed(self, error: Exception) -> None:
        log.error("screen_failed", exc_info=error)
        self._failed = True
        self.stop()

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        """Run something as this app, whichever connection's task is asking."""
        if not self.closing and self._own_context:
            try:
                self._own_context.copy().run(action, *arguments)
            except Exception as error:
                self.crashed(error)

    def soon(self, action: Callable[..., object], *arguments: object) -> None:
        self._event_loop.call_soon(self.call, action, *arguments, context=_NO_CONTEXT)

    def later(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        return self._event_loop.call_later(seconds, self.call, action, context=_NO_CONTEXT)

    def set_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self.top.redraw()

    def bell(self) -> None:
        self._bell_due = True
        self.paint_soon()

    def paint_soon(self) -> None:
        if not (self.closing or self._paint_due):
            self._paint_due = True
            self.repaints.add(partial(self.call, self._paint))

    @property
    def _may_send(self) -> bool:
        return not (self.closing or self.curtain or self.channel.congested)

    def _paint(self) -> None:
        self._paint_due = False
        top = self.top
        if top.laid_out and self._may_send:
            self._send(top.canvas())

    def composed(self, screen: Screen[Any], lines: Iterable[Iterable[Strip]]) -> None:
        if self._may_send and screen is self.screen:
            canvas = Canvas(*screen.outer_size, self.look)
            copy_strips(lines, canvas)
            self._send(canvas)

    def _send(self, canvas: Canvas) -> None:
        bell, self._bell_due = "\a" * self._bell_due, False
        self._output.write(self._painter.frame(canvas) + bell)

    def _take(self, inputs: Iterable[Input]) -> None:
        # All the keys of one turn are answered by one frame.
        self._paint_due = True
        for item in inputs:
            if item == "ctrl+c":
                self.leave()
            elif item == "ctrl+l":
                self._painter.forget()
            else:
                self.top.take(item)
            if self.closing:
                return
        self._paint()

    def received(self, data: bytes) -> None:
        if not self.closing:
            self._keyboard.received(data)

    def resized(self, columns: int, rows: int) -> None:
        if not self.closing:
            self._wanted_size = clamp_size(columns, rows)
            wait = RESIZE_SECONDS * max(Size(*self._wanted_size).area / RESIZE_CELLS, 1)
            self._resizing = self._resizing or self.later(wait, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        # Even a resize that ends where it began has disturbed what the terminal shows.
        self._painter.forget()
        size = Size(*self._wanted_size)
        if size == self.size:
            self.paint_soon()
        else:
            self.post_message(Resize(size, size))

    def input_ended(self) -> None:
        if not self.closing:
            self._keyboard.ended()

    def drained(self) -> None:
        self.paint_soon()
