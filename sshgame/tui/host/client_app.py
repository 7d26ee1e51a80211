"""One client's Textual app: its life, the order of its input, and its frames."""

import asyncio
import contextvars
import itertools
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from time import thread_time
from typing import Any, Protocol

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.await_remove import AwaitRemove
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import AwaitMount, Widget
from textual.widgets import Input as TextInput

from sshgame.backend.core.errors import Refusal
from sshgame.channel import Channel, clamp_size
from sshgame.config import Limits
from sshgame.tui.drawing import Canvas
from sshgame.tui.host.freeing import free
from sshgame.tui.host.input.arrival_guard import ArrivalGuard
from sshgame.tui.host.input.events import to_event
from sshgame.tui.host.input.meter import InputMeter, LoopShare, WholeLoop
from sshgame.tui.host.input.parser import Click, CursorReport, Input, Release, Report, Wheel
from sshgame.tui.host.internals import (
    HostedScreen,
    composed_rows,
    screens_in_sight,
    unobscured_region,
    update_now,
)
from sshgame.tui.host.output.capabilities import TerminalCapabilities
from sshgame.tui.host.output.display import Display, DisplayDriver
from sshgame.tui.host.output.repaint_queue import shared_repaint_queue
from sshgame.tui.host.settling import has_messages, settle
from sshgame.tui.host.stylesheets import css_variables, shared_stylesheet
from sshgame.tui.host.workers import Job, Workers
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES, Palette

RESIZE_SECONDS = 0.1
"""Dragging a window's edge repaints no more often than this."""
RESIZE_CELLS = 4000
"""A screen larger than this waits longer, in proportion."""
MESSAGES_CPU_SECONDS, SCREEN_CPU_SECONDS = 0.001, 0.03
"""What a client is charged for an input's way through Textual's queues, and for each screen that
it opens. That work is spread over many turns of the loop, where it cannot be timed."""
TYPE_AHEAD_SECONDS = 0.5
"""The longest that a key waits for the workers that the last key started."""

_MODE_NUMBERS = itertools.count()
# A callback holds its context, and would keep alive the app of whoever scheduled it.
_NO_CONTEXT = contextvars.Context()

log = logging.getLogger(__name__)

ScreenFactory = Callable[[], Screen[Any]]


class Drawn(Protocol):
    def canvas(self) -> Canvas: ...


class InputResumed(Message):
    """Sent to the screen when `ClientApp.guard_input` has run its course."""


def _is_on_hosted_screen(widget: Widget) -> bool:
    return any(isinstance(each, HostedScreen) for each in widget.ancestors_with_self)


def _outlasts_match(screen: Screen[Any]) -> bool:
    return not isinstance(screen, HostedScreen) or screen.outlasts_match()


class ClientApp(App[None], inherit_bindings=False):
    """Runs any Textual screen for one client. Use `serve` in place of `run_async`."""

    DEFAULT_MODE = "first"
    ALLOW_SELECT = ENABLE_COMMAND_PALETTE = False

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
        self.channel = channel
        self.output = Display(channel, palette)
        super().__init__(driver_class=partial(DisplayDriver, self.output))  # type: ignore[arg-type]
        # Each would be one more widget on every screen. Notices go to a page's status line.
        self._disable_tooltips = self._disable_notifications = True
        self.animation_level = "none"
        for each in PALETTES.values():
            self.register_theme(each.theme)
        self.set_reactive(App.theme, palette.name)
        self.stylesheet = shared_stylesheet(palette)
        self.add_mode(self.DEFAULT_MODE, first_screen)

        self.closing = self._failed = self._may_be_freed = False
        self._event_loop = asyncio.get_running_loop()
        self._task_factory = self._event_loop.get_task_factory()
        self._own_context: contextvars.Context | None = None
        self._worker_jobs = Workers(self, self._input_being_answered, self._job_ended)
        self._removed: list[Widget] = []
        self._removals: set[asyncio.Task[None]] = set()
        self._kept: list[Screen[Any]] = []
        self._kept_mode = ""
        self._unwanted: set[Screen[Any]] = set()
        """Screens that close as soon as they are on top."""

        self._share = share or WholeLoop()
        take = partial(self._run_as_app, self._take)
        self._meter = InputMeter(channel, limits, take, self._is_ready, self._share)
        self._guard: ArrivalGuard | None = None
        self._settling: asyncio.Task[None] | None = None
        self._held_again = False
        """Whether something new needs settling, since the last round began to update."""
        self._answering = self._button_down = False
        self._input_number = 0
        self._type_ahead: asyncio.TimerHandle | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._wanted_size = self.output.size

        self.repaints = shared_repaint_queue()
        self._paint_due = False
        self._composed_screen: Screen[Any] | None = None
        self._redrawn: dict[Any, None] = {}
        self._regions: dict[Widget, Region | None] = {}

    # Starting and stopping

    async def serve(self) -> bool:
        """Run until the player leaves, and restore the terminal. False after a crash."""
        try:
            await self.run_async(size=self.output.layout_size)
        finally:
            self.closing = True
            self._meter.close()
            for pending in (self._resizing, self._type_ahead, self._settling):
                if pending:
                    pending.cancel()
        sound, task = not self._failed, asyncio.current_task()
        # Once cancelled, Textual returns early, and goes on closing the widgets by itself.
        self._may_be_freed = not (task and task.cancelling())
        self._event_loop.call_soon(self._free_app, context=_NO_CONTEXT)
        return sound

    def _free_app(self) -> None:
        if vars(self) and self._may_be_freed and not (self.workers.jobs or self._removals):
            free([*self._removed, self.workers, self.animator, self])

    def on_load(self) -> None:
        # From Python 3.12 Textual has just made tasks eager, for everything else on the loop too.
        self._event_loop.set_task_factory(self._task_factory)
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
            self._event_loop.call_soon(self.exit, context=self._own_context)
        self.closing = True

    def exit(self, *args: Any, **kwargs: Any) -> None:
        self.closing = True
        super().exit(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local, fleets included.
        log.error("screen_failed", exc_info=error)
        self._failed = True
        self.stop()

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Textual would write a file on the server."""
        return ""

    @property
    def idle(self) -> bool:
        """Whether all input so far has been acted on, and its result sent."""
        if self.closing:
            return True
        working = any(job.backend_call or not job.started for job in self.workers.jobs)
        working = working or bool(self._type_ahead or self._removals)
        return self._meter.idle and not (self._settling or working or self._paint_due)

    # Calls from outside, and workers

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        """Run something as this app, whichever connection's task is asking.

        A widget's `app` is whichever app is running, so every call from the backend comes this way.
        """
        self._run_as_app(action, *arguments)
        if not self.closing:
            self._hold_if_unsettled()

    def call_in(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        """A timer that costs a tenth of `set_timer`. Its owner must cancel it when unmounted."""
        return self._event_loop.call_later(seconds, self.call, action, context=_NO_CONTEXT)

    def _run_as_app(self, action: Callable[..., object], *arguments: object) -> None:
        if not self.closing and self._own_context:
            try:
                self._own_context.copy().run(action, *arguments)
            except Exception as error:
                self._handle_exception(error)

    @property
    def workers(self) -> Workers:
        return self._worker_jobs

    def _input_being_answered(self) -> int | None:
        return self._input_number if self._answering else None

    def _job_ended(self, job: Job) -> None:
        error, job.error = job.error, None
        if error and not isinstance(error, Refusal):
            self._handle_exception(error)
        elif not job.cancelled:
            self._run_as_app(self._report_end, job, error)
        self._run_as_app(self._hold_if_unsettled)
        self._run_as_app(self._meter.resume)
        self._free_app()

    def _report_end(self, job: Job, refusal: Refusal | None) -> None:
        if job.input_number and isinstance(job.screen, HostedScreen):
            job.screen.worked_at = self._event_loop.time()
        if refusal:
            (job.screen or self).notify(str(refusal), severity="error")

    def notify(self, message: str, **options: Any) -> None:
        """The screen on top shows it."""
        if isinstance(self.screen, HostedScreen):
            self.screen.notify(message, **options)

    def _parse_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> tuple[DOMNode, str, tuple[object, ...]]:
        """While nothing has the focus, a `focused.` action does nothing. Textual would raise."""
        if isinstance(action, str) and action.startswith("focused.") and self.focused is None:
            return self, "", ()
        return super()._parse_action(action, default_namespace, namespaces)

    # Screens

    def replace_screens(self, screen: ScreenFactory, *, keep: bool = False) -> None:
        """Show this screen alone. With `keep`, pages that are open wait for `restore_screens`."""
        stack, old_mode = self.screen_stack, self.current_mode
        keep = keep and not self._kept and any(map(_outlasts_match, stack[1:]))
        if keep:
            self._unwanted.update(each for each in stack[1:] if not _outlasts_match(each))
            self._pop_unwanted()
            self._kept, self._kept_mode = self.screen_stack, old_mode
        mode = f"mode {next(_MODE_NUMBERS)}"
        self.add_mode(mode, screen)
        self.switch_mode(mode)
        if not keep:
            self._discard(old_mode, stack)

    def restore_screens(self) -> bool:
        """Go back to the screens that were kept, and return whether there were any."""
        kept, self._kept = self._kept, []
        if kept:
            stack, old_mode = self.screen_stack, self.current_mode
            self.switch_mode(self._kept_mode)
            self._discard(old_mode, stack)
            self._unwanted.update(each for each in kept[1:] if not _outlasts_match(each))
            self._pop_unwanted()
        return bool(kept)

    def _discard(self, mode: str, stack: list[Screen[Any]]) -> None:
        self._cancel_workers(stack)
        self._unwanted.difference_update(stack)
        self.remove_mode(mode)
        self.hold_input()

    def _cancel_workers(self, screens: list[Screen[Any]]) -> None:
        """Textual would let them go on until the screen is unmounted."""
        for job in self.workers.jobs:
            if job.started and job.screen in screens:
                job.cancel()

    def push_screen(self, screen: Any, *args: Any, **kwargs: Any) -> Any:
        """A worker that a match has overtaken must not open its page over the match."""
        job = self.workers.executing
        mode = job.mode if job else self.current_mode
        self.hold_input()
        if mode == self.current_mode:
            return super().push_screen(screen, *args, **kwargs)
        if self._kept and mode == self._kept_mode:
            self._kept.append(screen)
            return super().push_screen(screen, *args, **kwargs, mode=mode)
        return AwaitMount(screen, [])

    def pop_screen(self) -> AwaitComplete:
        self._cancel_workers([self.screen])
        self._unwanted.discard(self.screen)
        popped = super().pop_screen()
        self._pop_unwanted()
        self.hold_input()
        return popped

    def _pop_unwanted(self) -> None:
        if self.screen in self._unwanted:
            self.screen.dismiss()

    def close_screen(self, screen: Screen[Any]) -> None:
        """Close it, and any above it. Closing the last one leaves the game."""
        if self.screen_stack[:1] == [screen]:
            self.leave()
            return
        if screen in self._kept[1:]:
            self._unwanted.add(screen)
        while screen in self.screen_stack:
            self.screen.dismiss()

    def delay_update(self, delay: float = 0.05) -> None:
        """`hold_input` already keeps half-built screens out of sight, and for no longer."""

    def charge_for_screen(self) -> None:
        """Count a screen that is being opened, ahead of the work, so that others wait for it."""
        self._meter.charge_work(SCREEN_CPU_SECONDS)
        if self._answering:
            self._share.charge(SCREEN_CPU_SECONDS)

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        # Every removal comes this way. What is removed is freed once Textual is at rest.
        ours = [node for node in nodes if _is_on_hosted_screen(node)]
        widgets = [each for node in ours for each in node.walk_children(Widget, with_self=True)]
        removal = super()._prune(*nodes, parent=parent)
        task = asyncio.create_task(removal())
        self._removals.add(task)
        task.add_done_callback(partial(self._pruned, widgets), context=_NO_CONTEXT)
        return removal

    def _pruned(self, widgets: list[Widget], task: asyncio.Task[None]) -> None:
        self._removals.remove(task)
        self._removed += widgets
        self.hold_input()
        self._free_app()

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

    def before_input(self) -> None:
        """The player has pressed a key or clicked."""

    def _is_ready(self) -> bool:
        return not (self.closing or self._settling or self._type_ahead)

    def _take(self, inputs: Iterable[Input]) -> None:
        # All the keys of one turn are answered by one frame.
        self._paint_due = True
        for item in inputs:
            if item == "ctrl+c":
                self.leave()
            elif item == "ctrl+l":
                self.output.painter.forget()
            elif isinstance(item, (CursorReport, Report)):
                self.output.read_answer(item)
                self.update_capabilities()
            elif isinstance(item, Release):
                self._release_button(item)
            elif self._guard and not self._guard.admits(item, self._event_loop.time()):
                continue
            elif not self.output.too_small:
                self._dispatch(item)
            elif item in ("q", "Q"):
                self.leave()
        self._paint()

    def _dispatch(self, item: Input) -> None:
        # A window may be larger than its screen, and Textual drops the focus for a click out there.
        if isinstance(item, (Click, Wheel)) and not self.size.contains(item.x, item.y):
            return
        self.before_input()
        screen = self.screen
        if isinstance(screen, HostedScreen):
            screen.before_input()
        self._input_number += 1
        if isinstance(item, str):
            if self._take_directly(screen, item):
                return
            if item.startswith("alt+"):
                if not self.takes_alt_as_escape():
                    return
                self._meter.put_back(item.removeprefix("alt+"))
                item = "escape"
        self._button_down = self._button_down or isinstance(item, Click)
        self._post(item)

    def _take_directly(self, screen: Screen[Any], key: str) -> bool:
        """Offer a key to the screen and its focused widget, ahead of Textual's queues."""
        self._answering = True
        for taker in (screen, screen.focused):
            take = getattr(taker, "take_key_directly", None)
            if take and take(key):
                # A board that has only moved its cursor is not worth the search for messages.
                if taker is screen or self.workers.jobs:
                    self._hold_if_unsettled()
                self._answering = self.holding
                return True
        self._answering = self.holding
        return False

    def _release_button(self, at: Release) -> None:
        """Textual would make a click of a release whose press was never passed on."""
        if self._button_down:
            self._button_down = False
            self._post(Release(*self.size.clamp_offset(Offset(*at))))

    def _post(self, item: Input) -> None:
        self.post_message(to_event(item))
        self._meter.charge_work(MESSAGES_CPU_SECONDS)
        self._answer()

    def _answer(self) -> None:
        self._answering = True
        self.hold_input()

    def resized(self, columns: int, rows: int) -> None:
        if not self.closing:
            self._wanted_size = Size(*clamp_size(columns, rows))
            wait = RESIZE_SECONDS * max(self._wanted_size.area / RESIZE_CELLS, 1)
            resize = partial(self._share.call_in_turn, partial(self._run_as_app, self._resize))
            self._resizing = self._resizing or self.call_in(wait, resize)

    def _resize(self) -> None:
        self._resizing = None
        self.output.size = self._wanted_size
        # Even a resize that ends where it began has disturbed what the terminal shows.
        self.output.painter.forget()
        size = self.output.layout_size
        if size != self.size:
            self.post_message(events.Resize(size, size))
            self._answer()
        self.paint_soon()

    # Holding input until Textual is at rest

    @property
    def holding(self) -> bool:
        return self._settling is not None

    def hold_input(self) -> None:
        """Keep keys and frames waiting until Textual has dealt with all its messages."""
        if self.closing:
            return
        if self._settling:
            self._held_again = True
        elif self._own_context:
            self._settling = asyncio.create_task(self._settle(), context=self._own_context.copy())

    def _hold_if_unsettled(self) -> None:
        if self._settling or self._removed or has_messages(self):
            self.hold_input()
        else:
            self._wait_for_workers()

    async def _settle(self) -> None:
        # Until Textual has been at rest since its removal, a widget may still get a callback.
        removed_before, self._held_again = len(self._removed), False
        try:
            for widget in self._removed:
                # Even with animations off, a scroll waits for the animator's next frame.
                self.animator.force_stop_animation(widget, "scroll_x")
                self.animator.force_stop_animation(widget, "scroll_y")
            at_rest = await settle(self, self._update_in_turn)
            await self._in_turn(partial(self._finish_settling, at_rest, removed_before))
        except Exception as error:
            self._handle_exception(error)

    async def _update_in_turn(self) -> None:
        self._held_again = False
        await self._in_turn(self._update)

    async def _in_turn(self, action: Callable[[], None]) -> None:
        """What an input has set off takes turns with the other work of the client's address."""
        done = asyncio.Event()

        def run() -> None:
            self._run_as_app(action)
            done.set()

        if self._answering:
            self._share.call_in_turn(run)
        else:
            run()
        await done.wait()

    def _update(self) -> None:
        began = thread_time()
        # A screen that shows through a dialog passes its changes up to it.
        for screen in screens_in_sight(self):
            update_now(screen)
        if isinstance(self.screen, HostedScreen) and not self._settling:
            self.screen.compose_frame()
        self._meter.charge_work(thread_time() - began)

    def _finish_settling(self, at_rest: bool, removed_before: int) -> None:
        self._settling = None
        unsettled = self._held_again or len(self._removed) > removed_before
        # A cancelled worker, or the removal of a parent, may still touch what was removed.
        in_use = self._removals or any(job.cancelled for job in self.workers.jobs)
        if at_rest and not in_use:
            self._free_widgets(removed_before)
        # A worker may have ended, and opened a screen, while this waited for its turn.
        if at_rest and unsettled:
            self.hold_input()
            return
        self._wait_for_workers()
        self._answering = False
        self._update()
        self._meter.resume()
        self._paint()

    def _free_widgets(self, count: int) -> None:
        widgets = self._removed[:count]
        del self._removed[:count]
        if self.mouse_over in widgets or self.hover_over in widgets:
            self.mouse_over = self.hover_over = None
        free(widgets)

    def _wait_for_workers(self) -> None:
        """A key's worker may open a page, and the keys typed after it are meant for that."""
        jobs = (job for job in self.workers.jobs if job.input_number == self._input_number)
        waiting = any(job.screen is self.screen and not job.cancelled for job in jobs)
        if waiting and self._answering and not self._type_ahead:
            self._type_ahead = self.call_in(TYPE_AHEAD_SECONDS, self._stop_waiting)
        elif self._type_ahead and not waiting:
            self._type_ahead.cancel()
            self._type_ahead = None

    def _stop_waiting(self) -> None:
        self._type_ahead = None
        self._meter.resume()

    # Colours and glyphs

    @property
    def palette(self) -> Palette:
        return self.output.painter.palette

    @property
    def capabilities(self) -> TerminalCapabilities:
        return self.output.painter.capabilities

    def choose_capabilities(self) -> TerminalCapabilities:
        """Override it to let the player's settings count, and call `update_capabilities`."""
        return self.output.detected

    def update_capabilities(self) -> None:
        old, new = self.capabilities, self.choose_capabilities()
        self.output.painter.capabilities = new
        if new.shapes != old.shapes or new._replace(depth=old.depth) != old:
            self.output.painter.forget()
            self._refresh_everything()
        elif new != old:
            self.output.painter.rewrite()
            self.paint_soon()

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = css_variables(self.palette)
        return self.theme_variables

    def refresh_css(self, animate: bool = True) -> None:
        """Textual calls this when `theme` is set, and also whenever it is unsure."""
        palette = PALETTES[self.theme]
        if palette is not self.palette:
            stylesheet = shared_stylesheet(palette)
            stylesheet.add_sources_of(self.stylesheet)
            self.stylesheet, self.output.painter.palette = stylesheet, palette
            super().refresh_css(animate=False)
            for screen in self._kept:
                stylesheet.update(screen)
            self.output.painter.rewrite()
            self._refresh_everything()

    def _refresh_everything(self) -> None:
        for screen in (*self.screen_stack, *self._kept):
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()
        self.hold_input()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The painter fits colours to the client. Textual would go by the server's NO_COLOR."""
        return ()

    # Frames

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        # Textual caches escape codes whatever the depth, so one client's would reach another.
        if not self.closing and screen is self.screen and (rows := composed_rows(renderable)):
            self.output.copy_composed(*rows)
            self._composed_screen = screen
            self._regions.clear()
            self.paint_soon()

    def repaint_directly(self, widget: Drawn) -> None:
        """The short cut: a widget's changed cells go to the painter, past the compositor."""
        self._redrawn[widget] = None
        self.paint_soon()

    def bell(self) -> None:
        self.output.window.bell = True
        self.paint_soon()

    def drained(self) -> None:
        self.paint_soon()

    def paint_soon(self) -> None:
        if not (self.closing or self._paint_due):
            self._paint_due = True
            self.repaints.add(partial(self._run_as_app, self._paint))

    def _paint(self) -> None:
        self._paint_due = False
        if self.closing or self._settling or self.channel.congested:
            return
        screen = self.screen
        if screen is not self._composed_screen:
            return
        if self._redrawn:
            self._copy_redrawn(screen)
        if not self._settling:
            # Input methods and braille displays follow the terminal's own cursor.
            field = screen.focused
            self.output.send(field.cursor_screen_offset if isinstance(field, TextInput) else None)

    def _copy_redrawn(self, screen: Screen[Any]) -> None:
        redrawn, self._redrawn = self._redrawn, {}
        for widget in redrawn:
            if widget not in self._regions:
                whole = unobscured_region(screen, widget)
                self._regions[widget] = whole and whole.shrink(widget.styles.gutter)
            if (region := self._regions[widget]) is not None:
                self.output.copy_drawn(region, widget.canvas())
            elif vars(widget):
                widget.refresh()
                self.hold_input()
