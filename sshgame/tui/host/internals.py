"""Every private name of Textual's that we rely on, to run hundreds of apps in one process."""

import asyncio
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import textual.app
from rich.style import Style
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.actions import ActionParseResult
from textual.app import App
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

ResultT = TypeVar("ResultT")

ComposedRow = tuple[int, int, Iterable[Strip]]
"""A column and a row, and the strips that lie side by side from there."""


def share_process() -> None:
    """Undo what Textual assumes about owning the process and its environment."""
    # Apps end out of order, so a redirection would leave stdout pointing at a dead one.
    vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)
    # From Python 3.12 an app makes the shared loop's tasks eager, and asyncssh's logins then hang.
    patient = {name: value for name, value in vars(asyncio).items() if name != "eager_task_factory"}
    vars(textual.app)["asyncio"] = SimpleNamespace(**patient)
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    break_cache_cycles()
    vars(constants).update(
        PRESS="",
        SCREENSHOT_DELAY=-1,
        SHOW_RETURN=False,
        LOG_FILE=None,
        DEBUG=False,
        FILTERS="",
        COLOR_SYSTEM="truecolor",
    )


@cache
def break_cache_cycles() -> None:
    """Some of Textual's caches refer to themselves. The results stay the same without that."""
    divide, crop_extend, clear = Strip.divide, Strip.crop_extend, LRUCache.clear

    def divide_unless_whole(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = [cut for cut in cuts if cut <= strip.cell_length]
        return [strip] if cuts == [strip.cell_length] else divide(strip, cuts)

    def crop_unless_whole(strip: Strip, start: int, end: int, style: Style | None) -> Strip:
        whole = start <= 0 and end == strip.cell_length
        return strip if whole else crop_extend(strip, start, end, style)

    def clear_with_links(entries: LRUCache[Any, Any]) -> None:
        for link in entries._cache.values():
            link.clear()
        clear(entries)

    replacements = {
        (Strip, "divide"): divide_unless_whole,
        (Strip, "crop_extend"): crop_unless_whole,
        (LRUCache, "clear"): clear_with_links,
        (LRUCache, "__del__"): clear_with_links,
    }
    for (owner, name), method in replacements.items():
        setattr(owner, name, method)


def component_nodes(node: DOMNode) -> list[DOMNode]:
    """The nodes, outside the tree, that hold the styles of a widget's parts."""
    return [styles.node for styles in node._component_styles.values() if styles.node]


def update_now(screen: Screen[Any]) -> None:
    """Lay out and repaint what has changed, without waiting for the screen's timer."""
    screen._on_timer_update()


def unobscured_region(screen: Screen[Any], widget: Widget) -> Region | None:
    """Where a widget is, if all of it can be seen."""
    in_front: list[Region] = []
    for other, (region, clip) in screen._compositor.visible_widgets.items():
        if other is widget:
            covered = any(region.overlaps(each) for each in in_front)
            return region if clip.contains_region(region) and not covered else None
        in_front.append(region.intersection(clip))
    return None


def _changed_rows(update: ChopsUpdate) -> Iterator[ComposedRow]:
    for y in {y for y, _, _ in update.spans}:
        # The compositor also fills in whatever lies behind the widgets that it did not render.
        spans = [(start, end) for row, start, end in update.spans if row == y]
        for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
            if strip is not None and any(x < last and end > first for first, last in spans):
                yield x, y, [strip]


class HostedApp(App[None], inherit_bindings=False):
    """An app that hands its frames to a subclass, and has no tooltips, toasts or palette."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._disable_tooltips = self._disable_notifications = True

    def composed(self, screen: Screen[Any], size: Size | None, rows: Iterable[ComposedRow]) -> None:
        """The compositor has rendered a whole screen of this size, or with None, a part."""
        raise NotImplementedError

    def crashed(self, error: Exception) -> None:
        raise NotImplementedError

    def removed(self, screen: Screen[Any], widgets: list[Widget]) -> None:
        """Textual has finished with a screen that was closed, and with its widgets."""
        raise NotImplementedError

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        if isinstance(renderable, LayoutUpdate):
            rows = ((0, y, strips) for y, strips in enumerate(renderable.strips))
            self.composed(screen, renderable.region.size, rows)
        elif isinstance(renderable, ChopsUpdate):
            self.composed(screen, None, _changed_rows(renderable))

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        widgets = screen.walk_children(Widget)
        await super()._replace_screen(screen)
        # Callbacks already in this queue may still wait on the screen.
        self.call_later(self.removed, screen, widgets)
        return screen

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

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local, fleets included.
        self.crashed(error)


class HostedScreen(Screen[ResultT], Generic[ResultT], inherit_bindings=False):
    """Textual would render a screen several times as it opens. This one can be told to wait."""

    def should_wait(self) -> bool:
        raise NotImplementedError

    def before_input(self) -> None:
        """A key, click or paste is about to be sent to this screen's widgets."""

    def compose_frame(self) -> None:
        """Render what has changed."""
        super()._compositor_refresh()
        # The painter remembers the screen. Textual's copy of each row would add 150 KB a player.
        for widget in self._compositor.visible_widgets:
            widget._styles_cache.clear()

    def _screen_resized(self, size: Size) -> None:
        # As a screen opens, Textual reports its size three times, and lays it out for each.
        if size != self.outer_size:
            super()._screen_resized(size)

    def _compositor_refresh(self) -> None:
        if not self.should_wait():
            self.compose_frame()
