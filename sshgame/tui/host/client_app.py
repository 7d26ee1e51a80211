"""One client's Textual app: its life, and the order in which its input is dealt with."""

import asyncio
import contextvars
import itertools
import logging
from collections.abc import Callable, Iterable
from functools import partial
from time import thread_time
from typing import Any

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input as TextInput

from sshgame.channel import Channel, clamp_size
from sshgame.config import Limits
from sshgame.tui.host.freeing import free
from sshgame.tui.host.input.arrival_guard import ArrivalGuard
from sshgame.tui.host.input.events import to_events
from sshgame.tui.host.input.loop_share import LoopShare, WholeLoop
from sshgame.tui.host.input.meter import InputMeter
from sshgame.tui.host.input.parser import CursorReport, Input
from sshgame.tui.host.internals import (
    HostedScreen,
    update_now,
)
from sshgame.tui.host.painting_app import PaintingApp
from sshgame.tui.host.settling import settle
from sshgame.tui.themes import DEFAULT_PALETTE, Palette

RESIZE_SECONDS = 0.1
"""Dragging a window's edge repaints no more often than this."""
RESIZE_CELLS = 4000
"""A screen larger than this waits longer, in proportion."""
MESSAGES_CPU_SECONDS, SCREEN_CPU_SECONDS = 0.001, 0.03
"""What a client is charged for an input's way through Textual's queues, and for each screen that
it opens. That work is spread over many turns of the loop, where it cannot be timed."""

_MODE_NUMBERS = itertools.count()

log = logging.getLogger(__name__)

ScreenFactory = Callable[[], Screen[Any]]


class InputResumed(Message):
    """Sent to the screen when `ClientApp.guard_input` has run its course."""


class ClientApp(PaintingApp):
    """Runs any Textual screen for one client. Use `serve` in place of `run_async`."""

    DEFAULT_MODE = "first"
    ALLOW_SELECT = False

    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        first_screen: ScreenFactory,
        palette: Palette = DEFAULT_PALETTE,
        share: LoopShare | None = None,
    ) -> None:
        super().__init__(channel, palette)
        self.add_mode(self.DEFAULT_MODE, first_screen)
        self._share = share or WholeLoop()
        take = partial(self.call, self._take)
        self._meter = InputMeter(channel, limits, take, self._is_ready, self._share)
        self._answering = False
        self._guard: ArrivalGuard | None = None
        self._settling: asyncio.Task[None] | None = None
        self._held_again = False
        """Whether something new needs settling, since the last round began to update."""
        self._resizing: asyncio.TimerHandle | None = None
        self._removed: list[Widget] = []
        self._wanted_size = self._output.size
        self._failed = False

    # Starting and stopping

    async def serve(self, **options: Any) -> bool:
        """Run until the player leaves, and restore the terminal. False after a crash."""
        try:
            await self.run_async(size=self._output.layout_size, **options)
        finally:
            self.closing = True
            self._meter.close()
            for pending in (self._resizing, self._settling):
                if pending:
                    pending.cancel()
        sound = not self._failed
        self._after_jobs(partial(free, [*self._removed, self.animator, self]))
        return sound

    def on_load(self) -> None:
        self._own_context = contextvars.copy_context()
        self.hold_input()

    def on_mount(self) -> None:
        if self.closing:
            self.exit()
        self.channel.attach(self)

    def leave(self) -> None:
        """The player wants out."""
        self.stop()

    def stop(self) -> None:
        if not self.closing and self._own_context:
            self._removed += [
                widget
                for screen in self.screen_stack
                if isinstance(screen, HostedScreen)
                for widget in screen.walk_children(Widget, with_self=True)
            ]
            self._event_loop.call_soon(self.exit, context=self._own_context)
        self.closing = True

    def crashed(self, error: Exception) -> None:
        log.error("screen_failed", exc_info=error)
        self._failed = True
        self.stop()

    @property
    def idle(self) -> bool:
        """Whether all input so far has been acted on, and its result sent."""
        if self.closing:
            return True
        return self._meter.idle and not (self._settling or self._jobs or self._paint_due)

    # Screens

    def replace_screens(self, screen: ScreenFactory) -> None:
        """Close every screen, and show this one alone."""
        old_mode, mode = self.current_mode, f"mode {next(_MODE_NUMBERS)}"
        self.add_mode(mode, screen)
        self.switch_mode(mode)
        self.remove_mode(old_mode)
        self.hold_input()

    def delay_update(self, delay: float = 0.05) -> None:
        """`hold_input` already keeps half-built screens out of sight, and for no longer."""

    def removed(self, screen: Screen[Any], widgets: list[Widget]) -> None:
        if isinstance(screen, HostedScreen):
            self.free([screen, *widgets])

    def remove_widget(self, widget: Widget) -> None:
        """Remove it from its screen, and free it and its children once they have gone."""
        self.free(widget.walk_children(Widget, with_self=True))
        removal = widget.remove()

        async def wait() -> None:
            await removal

        # Nothing is freed while a job is under way.
        self.spawn(wait())

    def free(self, widgets: list[Widget]) -> None:
        """Break the cycles of removed widgets, which only a full collection would free."""
        # Even with animations off, a scroll waits for the animator's next frame.
        for widget in widgets:
            self.animator.force_stop_animation(widget, "scroll_x")
            self.animator.force_stop_animation(widget, "scroll_y")
        self._removed += widgets
        self.hold_input()

    # Input

    def received(self, data: bytes) -> None:
        if not self.closing:
            self._meter.received(data)

    def input_ended(self) -> None:
        if not self.closing:
            self._meter.ended()

    @property
    def typing(self) -> bool:
        """Whether a text field has the focus."""
        return isinstance(self.focused, TextInput)

    @property
    def guarding_input(self) -> bool:
        return self._guard is not None

    def guard_input(self) -> None:
        """Call it before showing a screen that the player did not ask for."""
        if self._guard is None:
            self._guard = ArrivalGuard(self._event_loop.time(), typing=self.typing)
            self._end_guard_when_due()

    def _end_guard_when_due(self) -> None:
        if self._guard and (left := self._guard.ends_at - self._event_loop.time()) > 0:
            self.call_in(left, self._end_guard_when_due)
        else:
            self._guard = None
            self.screen.post_message(InputResumed())

    def takes_alt_as_escape(self) -> bool:
        """Esc and a key in one packet may be two keys, or Alt. Where a wrong guess could hurt,
        they do nothing."""
        return not self.typing

    @property
    def holding(self) -> bool:
        return self._settling is not None

    def hold_input(self) -> None:
        if self._settling:
            self._held_again = True
        elif self._own_context and not self.closing:
            context = self._own_context.copy()
            self._settling = asyncio.create_task(self._settle(), context=context)

    def _is_ready(self) -> bool:
        return not (self.closing or self._settling)

    async def _settle(self) -> None:
        # Until Textual has been at rest since its removal, a widget may still get a callback.
        removed_before, self._held_again = len(self._removed), False
        try:
            at_rest = await settle(self, self._update_in_turn)
            await self._in_turn(partial(self._finish_settling, at_rest, removed_before))
        except Exception as error:
            self.crashed(error)

    async def _update_in_turn(self) -> None:
        self._held_again = False
        await self._in_turn(self._update)

    async def _in_turn(self, action: Callable[[], None]) -> None:
        """What an input has set off takes turns with the other work of the client's address."""
        done = asyncio.Event()

        def run() -> None:
            self.call(action)
            done.set()

        if self._answering:
            self._share.call_in_turn(run)
        else:
            run()
        await done.wait()

    def _update(self) -> None:
        began = thread_time()
        # A screen that shows through a dialog passes its changes up to it.
        for screen in self.screen_stack:
            update_now(screen)
        if isinstance(self.screen, HostedScreen) and not self._settling:
            self.screen.compose_frame()
        self._meter.charge_work(thread_time() - began)

    def _finish_settling(self, at_rest: bool, removed_before: int) -> None:
        self._settling = None
        if at_rest and removed_before:
            self._after_jobs(partial(free, self._removed[:removed_before]))
            del self._removed[:removed_before]
        # A job may have ended, and opened a screen, while this waited for its turn.
        if at_rest and (self._removed or self._held_again):
            self.hold_input()
            return
        self._answering = False
        self._update()
        self._meter.resume()
        self._paint()

    def charge_for_screen(self) -> None:
        """Count a screen that is being opened, ahead of the work, so that others wait for it."""
        self._meter.charge_work(SCREEN_CPU_SECONDS)
        if self._answering:
            self._share.charge(SCREEN_CPU_SECONDS)

    def _take(self, inputs: Iterable[Input]) -> None:
        # All the keys of one turn are answered by one frame.
        self._paint_due = True
        for item in inputs:
            if item == "ctrl+c":
                self.leave()
            elif item == "ctrl+l":
                self._output.painter.forget()
            elif isinstance(item, CursorReport):
                self._read_probe(item)
            elif self._admits(item):
                self._dispatch(item)
        self._paint()

    def _admits(self, item: Input) -> bool:
        if self._output.too_small:
            return False
        return self._guard is None or self._guard.admits(item, self._event_loop.time())

    def before_input(self) -> None:
        """The player has pressed a key or clicked."""

    def _dispatch(self, item: Input) -> None:
        self.before_input()
        screen = self.screen
        if isinstance(screen, HostedScreen):
            screen.before_input()
        if isinstance(item, str):
            for taker in (screen, screen.focused):
                take_directly = getattr(taker, "take_key_directly", None)
                if take_directly and take_directly(item):
                    return
            if item.startswith("alt+"):
                if not self.takes_alt_as_escape():
                    return
                self._meter.put_back(item.removeprefix("alt+"))
                item = "escape"
        for event in to_events(item):
            self.post_message(event)
        self._meter.charge_work(MESSAGES_CPU_SECONDS)
        self._answering = True
        self.hold_input()

    def resized(self, columns: int, rows: int) -> None:
        if not self.closing:
            self._wanted_size = Size(*clamp_size(columns, rows))
            wait = RESIZE_SECONDS * max(self._wanted_size.area / RESIZE_CELLS, 1)
            self._resizing = self._resizing or self.call_in(wait, self._resize_in_turn)

    def _resize_in_turn(self) -> None:
        self._share.call_in_turn(partial(self.call, self._resize))

    def _resize(self) -> None:
        self._resizing = None
        self._output.size = self._wanted_size
        # Even a resize that ends where it began has disturbed what the terminal shows.
        self._output.painter.forget()
        size = self._output.layout_size
        if size != self.size:
            self.post_message(events.Resize(size, size))
            self._answering = True
            self.hold_input()
        self.paint_soon()
