"""One client's Textual app: its life, and where it departs from Textual's own ways."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textual.actions import ActionParseResult
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.await_remove import AwaitRemove
from textual.dom import DOMNode
from textual.events import Blur, Focus
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import AwaitMount, Widget
from textual.widgets import Input

from sshgame.backend.core.errors import Refusal
from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.tui.host.context import NO_CONTEXT, AppContext
from sshgame.tui.host.dispatch import Dispatcher
from sshgame.tui.host.freeing import free
from sshgame.tui.host.input.meter import LoopShare
from sshgame.tui.host.internals import HostedScreen
from sshgame.tui.host.output.capabilities import TerminalCapabilities
from sshgame.tui.host.output.display import Display, DisplayDriver
from sshgame.tui.host.output.frames import Frames
from sshgame.tui.host.output.repaint_queue import shared_repaint_queue
from sshgame.tui.host.screen_stacks import ScreenFactory, ScreenStacks
from sshgame.tui.host.settling import Settler
from sshgame.tui.host.stylesheets import css_variables, shared_stylesheet
from sshgame.tui.host.workers import Job, Workers
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES, Palette

log = logging.getLogger(__name__)


def _is_on_hosted_screen(widget: Widget) -> bool:
    return any(isinstance(each, HostedScreen) for each in widget.ancestors_with_self)


class ClientApp(App[None], inherit_bindings=False):
    """Runs any Textual screen for one client. Use `serve` in place of `run_async`."""

    DEFAULT_MODE = "first"
    ALLOW_SELECT = ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        first_screen: ScreenFactory,
        share: LoopShare,
        palette: Palette = DEFAULT_PALETTE,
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

        self._failed = self._may_be_freed = False
        self._task_factory = asyncio.get_running_loop().get_task_factory()
        self.repaints = shared_repaint_queue()
        self.context = AppContext(self._handle_exception)
        self._jobs = Workers(self, self._job_ended)
        self.settler = Settler(self, self.context, self._jobs, share, self._charge, self._resume)
        self.stacks = ScreenStacks(self, self._jobs, self.settler)
        self.frames = Frames(self, self.context, self.settler, self.output)
        self.dispatcher = Dispatcher(self, limits, share)

    # Starting and stopping

    async def serve(self) -> bool:
        """Run until the player leaves, and restore the terminal. False after a crash."""
        try:
            await self.run_async(size=self.output.layout_size)
        finally:
            self.context.closing = True
            self.dispatcher.meter.close()
            self.settler.close()
        sound, task = not self._failed, asyncio.current_task()
        # Once cancelled, Textual returns early, and goes on closing the widgets by itself.
        self._may_be_freed = not (task and task.cancelling())
        asyncio.get_running_loop().call_soon(self._free_app, context=NO_CONTEXT)
        return sound

    def _free_app(self) -> None:
        if vars(self) and self._may_be_freed:
            removals = self.settler.removals
            if not (self.workers.jobs or removals.under_way):
                free([*removals.removed, self.workers, self.animator, self.dispatcher, self])

    @property
    def closing(self) -> bool:
        """Calls still come after the app is freed."""
        return not vars(self) or self.context.closing

    def on_load(self) -> None:
        # From Python 3.12 Textual has just made tasks eager, for everything else on the loop too.
        asyncio.get_running_loop().set_task_factory(self._task_factory)
        self.context.capture()
        self.settler.hold()

    def on_mount(self) -> None:
        if self.closing:
            self.exit()
        self.channel.attach(self)

    def leave(self) -> None:
        """The player wants out."""
        self.stop()

    def stop(self) -> None:
        if not self.closing:
            self.context.close(self.exit)

    def exit(self, *args: Any, **kwargs: Any) -> None:
        self.context.closing = True
        super().exit(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local, fleets included.
        log.error("screen_failed", exc_info=error)
        self._failed = True
        self.stop()

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Textual would write a file on the server."""
        return ""

    # Calls from outside, and workers

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        """Run something as this app. Every call from the backend must come this way."""
        if not self.closing:
            self.settler.call(action, *arguments)

    @property
    def workers(self) -> Workers:
        return self._jobs

    def _job_ended(self, job: Job) -> None:
        error, job.error = job.error, None
        if error and not isinstance(error, Refusal):
            self._handle_exception(error)
        elif not job.cancelled:
            self.context.run(self._report_end, job, error)
        self.context.run(self.settler.hold_if_unsettled)
        self.context.run(self.dispatcher.meter.resume)
        self._free_app()

    def _report_end(self, job: Job, refusal: Refusal | None) -> None:
        if job.input_number and isinstance(job.screen, HostedScreen):
            job.screen.worked_at = asyncio.get_running_loop().time()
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

    def push_screen(self, screen: Any, *args: Any, **kwargs: Any) -> Any:
        """A worker that a match has overtaken must not open its page over the match."""
        job = self.workers.executing
        mode = job.mode if job else self.current_mode
        self.settler.hold()
        if mode == self.current_mode:
            return super().push_screen(screen, *args, **kwargs)
        if mode == self.stacks.kept_mode:
            self.settler.kept.append(screen)
            return super().push_screen(screen, *args, **kwargs, mode=mode)
        return AwaitMount(screen, [])

    def pop_screen(self) -> AwaitComplete:
        self.workers.cancel_for([self.screen])
        self.stacks.unwanted.discard(self.screen)
        popped = super().pop_screen()
        self.stacks.pop_unwanted()
        self.settler.hold()
        return popped

    def delay_update(self, delay: float = 0.05) -> None:
        """The settler already keeps half-built screens out of sight, and for no longer."""

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        # Every removal comes this way. What is removed is freed once Textual is at rest.
        ours = [node for node in nodes if _is_on_hosted_screen(node)]
        widgets = {w: n.screen for n in ours for w in n.walk_children(Widget, with_self=True)}
        for widget in widgets:
            # Losing the focus would have it styled again.
            widget.disable_messages(Blur, Focus)
        removal = super()._prune(*nodes, parent=parent)
        task = asyncio.create_task(removal())
        self.settler.removals.under_way.add(task)
        task.add_done_callback(partial(self._pruned, widgets), context=NO_CONTEXT)
        return removal

    def _pruned(self, widgets: dict[Widget, Screen[Any]], task: asyncio.Task[None]) -> None:
        self.settler.removals.under_way.remove(task)
        self.settler.removals.removed |= widgets
        self.settler.hold()
        self._free_app()

    # Input

    def received(self, data: bytes) -> None:
        if not self.closing:
            self.dispatcher.meter.received(data)

    def input_ended(self) -> None:
        if not self.closing:
            self.dispatcher.meter.ended()

    def resized(self, columns: int, rows: int) -> None:
        if not self.closing:
            self.dispatcher.resized(columns, rows)

    def _charge(self, cpu_seconds: float) -> None:
        self.dispatcher.meter.charge_work(cpu_seconds)

    def _resume(self) -> None:
        self.dispatcher.meter.resume()
        self.frames.paint()

    @property
    def typing(self) -> bool:
        """Whether a text field has the focus."""
        return isinstance(self.focused, Input)

    @property
    def guarding_input(self) -> bool:
        return self.dispatcher.guard is not None

    def guard_input(self) -> None:
        """Call it before showing a screen that the player did not ask for."""
        self.dispatcher.start_guard(typing=self.typing)

    def takes_alt_as_escape(self) -> bool:
        """Esc and a key in one packet may be two keys, or Alt. Where a wrong guess could hurt,
        they do nothing."""
        return not self.typing

    def before_input(self) -> None:
        """The player has pressed a key or clicked."""

    # Output

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        # Textual caches escape codes whatever the depth, so one client's would reach another.
        if not self.closing:
            self.frames.composed(screen, renderable)

    def bell(self) -> None:
        self.output.window.bell = True
        self.frames.paint_soon()

    def drained(self) -> None:
        if not self.closing:
            self.frames.paint_soon()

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
            self.frames.paint_soon()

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
            for screen in self.settler.kept:
                stylesheet.update(screen)
            self.output.painter.rewrite()
            self._refresh_everything()

    def _refresh_everything(self) -> None:
        for screen in (*self.screen_stack, *self.settler.kept):
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()
        self.settler.hold()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The painter fits colours to the client. Textual would go by the server's NO_COLOR."""
        return ()
