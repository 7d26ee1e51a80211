"""Hands a client's keys, clicks and resizes to its app, one at a time and in order."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from typing import Any, Protocol

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.screen import Screen

from sshgame.channel import clamp_size
from sshgame.config import Limits
from sshgame.tui.host.context import AppContext
from sshgame.tui.host.input.arrival_guard import ArrivalGuard
from sshgame.tui.host.input.events import to_event
from sshgame.tui.host.input.meter import InputMeter, LoopShare
from sshgame.tui.host.input.parser import Click, CursorReport, Input, Release, Report, Wheel
from sshgame.tui.host.internals import HostedScreen
from sshgame.tui.host.output.frames import Frames
from sshgame.tui.host.settling import Settler
from sshgame.tui.host.workers import Workers

RESIZE_SECONDS = 0.1
"""Dragging a window's edge repaints no more often than this."""
RESIZE_CELLS = 4000
"""A screen larger than this waits longer, in proportion."""
MESSAGES_CPU_SECONDS, SCREEN_CPU_SECONDS = 0.001, 0.03
"""What a client is charged for an input's way through Textual's queues, and for each screen that
it opens. That work is spread over many turns of the loop, where it cannot be timed."""


class InputResumed(Message):
    """Sent to the screen when `ClientApp.guard_input` has run its course."""


class Target(Protocol):
    """`ClientApp`."""

    context: AppContext
    settler: Settler
    frames: Frames

    @property
    def workers(self) -> Workers: ...
    @property
    def screen(self) -> Screen[Any]: ...
    @property
    def size(self) -> Size: ...
    def post_message(self, message: Message) -> bool: ...
    def leave(self) -> None: ...
    def before_input(self) -> None: ...
    def takes_alt_as_escape(self) -> bool: ...
    def update_capabilities(self) -> None: ...


class Dispatcher:
    def __init__(self, app: Target, limits: Limits, share: LoopShare) -> None:
        self._app, self._share, self._workers = app, share, app.workers
        self._settler, self._frames, self._display = app.settler, app.frames, app.frames.display
        take = partial(app.context.run, self._take)
        self.meter = InputMeter(self._display.channel, limits, take, app.settler.takes_input, share)
        self.guard: ArrivalGuard | None = None
        self._guard_timer: asyncio.TimerHandle | None = None
        self._button_down = False
        self._wanted_size: Size | None = None

    def start_guard(self, *, typing: bool) -> None:
        if self.guard is None:
            self.guard = ArrivalGuard(time.monotonic(), typing=typing)
            self._end_guard_when_due()

    def _end_guard_when_due(self) -> None:
        if self._guard_timer:
            self._guard_timer.cancel()
            self._guard_timer = None
        if self.guard and (left := self.guard.ends_at - time.monotonic()) > 0:
            self._guard_timer = self._settler.call_in(left, self._end_guard_when_due)
        else:
            self.guard = None
            self._app.screen.post_message(InputResumed())

    def charge_for_screen(self) -> None:
        """Count a screen that is being opened, ahead of the work, so that others wait for it."""
        self.meter.charge_work(SCREEN_CPU_SECONDS)
        if self._workers.answering:
            self._share.charge(SCREEN_CPU_SECONDS)

    def _take(self, inputs: Iterable[Input]) -> None:
        # All the keys of one turn are answered by one frame.
        self._frames.due = True
        for item in inputs:
            if item == "ctrl+c":
                self._app.leave()
            elif item == "ctrl+l":
                self._display.painter.forget()
            elif isinstance(item, (CursorReport, Report)):
                self._display.read_answer(item)
                self._app.update_capabilities()
            elif isinstance(item, Release):
                self._release_button(item)
            elif self.guard and not self.guard.admits(item, time.monotonic()):
                # The end of a line brings the guard's end forward.
                self._end_guard_when_due()
            elif not self._display.too_small:
                self._dispatch(item)
            elif item in ("q", "Q"):
                self._app.leave()
        self._frames.paint()

    def _dispatch(self, item: Input) -> None:
        app = self._app
        # A window may be larger than its screen, and Textual drops the focus for a click out there.
        if isinstance(item, (Click, Wheel)) and not app.size.contains(item.x, item.y):
            return
        app.before_input()
        screen = app.screen
        if isinstance(screen, HostedScreen):
            screen.before_input()
        self._workers.input_number += 1
        if isinstance(item, str):
            if self._take_directly(screen, item):
                return
            if item.startswith("alt+"):
                if not app.takes_alt_as_escape():
                    return
                self.meter.put_back(item.removeprefix("alt+"))
                item = "escape"
        self._button_down = self._button_down or isinstance(item, Click)
        self._post(to_event(item))

    def _take_directly(self, screen: Screen[Any], key: str) -> bool:
        """Offer a key to the screen and its focused widget, ahead of Textual's queues."""
        self._workers.answering, taken = True, False
        for taker in (screen, screen.focused):
            take = getattr(taker, "take_key_directly", None)
            if taken := bool(take and take(key)):
                # A board that has only moved its cursor is not worth the search for messages.
                if taker is screen or self._workers.jobs:
                    self._settler.hold_if_unsettled()
                break
        self._workers.answering = self._settler.holding
        return taken

    def _release_button(self, at: Release) -> None:
        """Textual would make a click of a release whose press was never passed on."""
        if self._button_down:
            self._button_down = False
            self._post(to_event(Release(*self._app.size.clamp_offset(Offset(*at)))))

    def _post(self, event: events.Event) -> None:
        self._app.post_message(event)
        self.meter.charge_work(MESSAGES_CPU_SECONDS)
        self._workers.answering = True
        self._settler.hold()

    def resized(self, columns: int, rows: int) -> None:
        due, self._wanted_size = self._wanted_size, Size(*clamp_size(columns, rows))
        if due is None:
            wait = RESIZE_SECONDS * max(self._wanted_size.area / RESIZE_CELLS, 1)
            resize = partial(self._app.context.run, self._resize)
            self._settler.call_in(wait, partial(self._share.call_in_turn, resize))

    def _resize(self) -> None:
        assert self._wanted_size
        self._display.size, self._wanted_size = self._wanted_size, None
        # Even a resize that ends where it began has disturbed what the terminal shows.
        self._display.painter.forget()
        size = self._display.layout_size
        if size != self._app.size:
            self._post(events.Resize(size, size))
        self._frames.paint_soon()
