"""One client's Textual app, on that client's channel."""

import asyncio
import contextvars
import itertools
import logging
from collections.abc import Callable, Coroutine, Iterable, Sequence
from functools import partial
from time import thread_time
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input as TextInput

from sshgame.channel import Channel, Terminal, clamp_size
from sshgame.config import Limits
from sshgame.tui.drawing import Canvas
from sshgame.tui.host.freeing import free
from sshgame.tui.host.input.arrival_guard import ArrivalGuard
from sshgame.tui.host.input.events import to_events
from sshgame.tui.host.input.loop_share import LoopShare, WholeLoop
from sshgame.tui.host.input.meter import InputMeter
from sshgame.tui.host.input.parser import CursorReport, Input
from sshgame.tui.host.internals import (
    ComposedRow,
    HostedApp,
    HostedScreen,
    unobscured_region,
    update_now,
)
from sshgame.tui.host.output.capabilities import TerminalCapabilities, detect_capabilities
from sshgame.tui.host.output.display import Display
from sshgame.tui.host.output.driver import WIDTH_PROBE, ChannelDriver
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.host.output.repaint_queue import shared_repaint_queue
from sshgame.tui.host.settling import settle
from sshgame.tui.host.stylesheets import css_variables, shared_stylesheet
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES, Palette

RESIZE_SECONDS = 0.1
"""Dragging a window's edge repaints no more often than this."""
RESIZE_CELLS = 4000
"""A screen larger than this waits longer, in proportion."""
MESSAGES_CPU_SECONDS, SCREEN_CPU_SECONDS = 0.001, 0.03
"""What a client is charged for an input's way through Textual's queues, and for each screen that
it opens. That work is spread over many turns of the loop, where it cannot be timed."""

# A callback holds its context, and would keep alive the app of whoever scheduled it.
_NO_CONTEXT = contextvars.Context()
_MODE_NUMBERS = itertools.count()

log = logging.getLogger(__name__)

ScreenFactory = Callable[[], Screen[Any]]


class Drawn(Protocol):
    def canvas(self) -> Canvas: ...


class InputResumed(Message):
    """Sent to the screen when `ClientApp.guard_input` has run its course."""


class ClientApp(HostedApp):
    """Runs any Textual screen for one client. Use `serve` in place of `run_async`."""

    DEFAULT_MODE = "first"
    ALLOW_SELECT = False

    closing = True
    """This default answers the calls that still come after the app is freed."""

    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        first_screen: ScreenFactory,
        palette: Palette = DEFAULT_PALETTE,
        share: LoopShare | None = None,
    ) -> None:
        terminal = channel.terminal or Terminal()
        self.detected = detect_capabilities(terminal)
        """What the terminal seems able to show. `capabilities` is what it is sent."""
        size = Size(*clamp_size(*terminal.size))
        self._output = Display(size, Painter(self.detected, palette))
        super().__init__(driver_class=self._make_driver)
        self.closing = False
        self.channel = channel
        self.repaints = shared_repaint_queue()
        self.animation_level = "none"
        for each in PALETTES.values():
            self.register_theme(each.theme)
        self.set_reactive(App.theme, palette.name)
        self.stylesheet = shared_stylesheet(palette)
        self.add_mode(self.DEFAULT_MODE, first_screen)
        self._event_loop = asyncio.get_running_loop()
        self._own_context: contextvars.Context | None = None
        self._share = share or WholeLoop()
        take = partial(self.call, self._take)
        self._meter = InputMeter(channel, limits, take, self._is_ready, self._share)
        self._answering = False
        self._guard: ArrivalGuard | None = None
        self._jobs: set[asyncio.Task[None]] = set()
        self._settling: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._composed_screen: Screen[Any] | None = None
        self._redrawn: dict[Any, None] = {}
        self._regions: dict[Widget, Region] = {}
        self._removed: list[Widget] = []
        self._wanted_size = size
        self._paint_due = self._bell_due = self._probing = self._failed = False

    def _make_driver(self, app: App[Any], **arguments: Any) -> ChannelDriver:
        self._probing = self.capabilities.unicode
        self._writer = ChannelDriver(app, channel=self.channel, probe=self._probing, **arguments)
        return self._writer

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

    # Running code as this app

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        """Run something as this app, whichever connection's task is asking.

        A widget's `app` is whichever app is running, so every call from the backend comes this way.
        """
        if not self.closing and self._own_context:
            try:
                self._own_context.copy().run(action, *arguments)
            except Exception as error:
                self.crashed(error)

    def call_in(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        """A timer that costs a tenth of `set_timer`. Its owner must cancel it when unmounted."""
        return self._event_loop.call_later(seconds, self.call, action, context=_NO_CONTEXT)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Unlike a worker it is never cancelled, since it may be half way through a move."""
        job = asyncio.create_task(work, name="screen job")
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)

    def _after_jobs(self, action: Callable[[], None]) -> None:
        finished = asyncio.gather(*self._jobs, return_exceptions=True)
        finished.add_done_callback(lambda _: action(), context=_NO_CONTEXT)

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

    # Colours and glyphs

    @property
    def palette(self) -> Palette:
        return self._output.painter.palette

    @property
    def capabilities(self) -> TerminalCapabilities:
        return self._output.painter.capabilities

    def choose_capabilities(self) -> TerminalCapabilities:
        """Override it to let the player's settings count, and call `update_capabilities`."""
        return self.detected

    def update_capabilities(self) -> None:
        if (chosen := self.choose_capabilities()) != self.capabilities:
            self._output.painter.capabilities = chosen
            self._repaint_everything()

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = css_variables(self.palette)
        return self.theme_variables

    def refresh_css(self, animate: bool = True) -> None:
        """Textual calls this when `theme` is set, and also whenever it is unsure."""
        palette = PALETTES[self.theme]
        if palette is not self.palette:
            stylesheet = shared_stylesheet(palette)
            stylesheet.add_sources_of(self.stylesheet)
            self.stylesheet, self._output.painter.palette = stylesheet, palette
            super().refresh_css(animate=False)
            self._repaint_everything()

    def _repaint_everything(self) -> None:
        self._output.painter.forget()
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()
        self.hold_input()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The painter fits colours to the client. Textual would go by the server's NO_COLOR."""
        return ()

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
        """Keep keys and frames waiting until Textual has dealt with all its messages."""
        if self._own_context and not (self._settling or self.closing):
            context = self._own_context.copy()
            self._settling = asyncio.create_task(self._settle(), context=context)

    def _is_ready(self) -> bool:
        return not (self.closing or self._settling)

    async def _settle(self) -> None:
        # Until Textual has been at rest since its removal, a widget may still get a callback.
        removed_before = len(self._removed)
        try:
            at_rest = await settle(self, partial(self._in_turn, self._update))
            await self._in_turn(partial(self._finish_settling, at_rest, removed_before))
        except Exception as error:
            self.crashed(error)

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
        if at_rest and self._removed:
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

    def _dispatch(self, item: Input) -> None:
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

    def _read_probe(self, report: CursorReport) -> None:
        if self._probing and report.y == 0:
            self._probing = False
            if len(WIDTH_PROBE) < report.x <= 2 * len(WIDTH_PROBE):
                self.detected = self.detected._replace(wide_symbols=True)
                self.update_capabilities()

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

    # Output

    def composed(self, screen: Screen[Any], size: Size | None, rows: Iterable[ComposedRow]) -> None:
        if not self.closing and screen is self.screen:
            self._output.copy_composed(size, rows)
            self._composed_screen = screen
            self._regions.clear()
            self.paint_soon()

    def repaint_directly(self, widget: Drawn) -> None:
        """The short cut: a widget's changed cells go to the painter, past the compositor."""
        self._redrawn[widget] = None
        self.paint_soon()

    def bell(self) -> None:
        self._bell_due = True
        self.paint_soon()

    def drained(self) -> None:
        self.paint_soon()

    def paint_soon(self) -> None:
        if not (self.closing or self._paint_due):
            self._paint_due = True
            self.repaints.add(partial(self.call, self._paint))

    def _paint(self) -> None:
        self._paint_due = False
        if self.closing or self._settling or self.channel.congested:
            return
        screen = self.screen
        if screen is not self._composed_screen:
            return
        if self._redrawn:
            self._copy_redrawn(screen)
        if self._settling:
            return
        data = self._output.changes(self._text_cursor(screen))
        if self._bell_due:
            self._bell_due, data = False, data + "\a"
        self._writer.write(data)

    def _copy_redrawn(self, screen: Screen[Any]) -> None:
        redrawn, self._redrawn = self._redrawn, {}
        for widget in redrawn:
            if region := self._regions.get(widget) or unobscured_region(screen, widget):
                self._regions[widget] = region
                self._output.copy_drawn(region, widget.canvas())
            elif vars(widget):
                widget.refresh()
                self.hold_input()

    @staticmethod
    def _text_cursor(screen: Screen[Any]) -> Offset | None:
        """Input methods and braille displays follow the terminal's own cursor."""
        field = screen.focused
        return field.cursor_screen_offset if isinstance(field, TextInput) else None

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Textual would write a file on the server."""
        return ""
