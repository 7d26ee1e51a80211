"""Textual's private names, apart from the few that `ClientApp` overrides.

Each is here because hundreds of apps share one process.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

import textual.app
from textual._compositor import ChopsUpdate, LayoutUpdate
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
    """Apps end out of order, so Textual's redirection would leave stdout pointing at a dead one."""
    vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)


def component_nodes(node: DOMNode) -> list[DOMNode]:
    """The nodes, outside the tree, that hold the styles of a widget's parts."""
    return [styles.node for styles in node._component_styles.values() if styles.node]


def break_cache_cycle(cache: LRUCache[Any, Any]) -> None:
    """Its entries form a ring, which even `clear` leaves for the garbage collector."""
    for link in cache._cache.values():
        link.clear()
    cache.clear()


def screens_in_sight(app: App[Any]) -> list[Screen[Any]]:
    """The top one last. Textual counts the one beneath it too, even if that is quite covered."""
    stack = app.screen_stack
    opaque = [index for index, screen in enumerate(stack) if screen.styles.background.a == 1]
    return stack[max(opaque, default=0) :]


def update_now(screen: Screen[Any]) -> None:
    """Lay out and repaint what has changed, without waiting for the screen's timer."""
    screen._on_timer_update()


def unobscured_region(screen: Screen[Any], widget: Widget) -> Region | None:
    """Where a widget is, if nothing but its own scrollbar covers any of it."""
    in_front: list[Region] = []
    for other, (region, clip) in screen._compositor.visible_widgets.items():
        if other is widget:
            covered = any(region.overlaps(each) for each in in_front)
            return region if clip.contains_region(region) and not covered else None
        if other.parent is not widget:
            in_front.append(region.intersection(clip))
    return None


def composed_rows(update: object) -> tuple[Size | None, Iterable[ComposedRow]] | None:
    """What the compositor has rendered: a whole screen of this size, or with None, a part."""
    if isinstance(update, LayoutUpdate):
        return update.region.size, ((0, y, strips) for y, strips in enumerate(update.strips))
    return (None, _changed_rows(update)) if isinstance(update, ChopsUpdate) else None


def _changed_rows(update: ChopsUpdate) -> Iterator[ComposedRow]:
    for y in {y for y, _, _ in update.spans}:
        # The compositor also fills in whatever lies behind the widgets that it did not render.
        spans = [(start, end) for row, start, end in update.spans if row == y]
        for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
            if strip is not None and any(x < last and end > first for first, last in spans):
                yield x, y, [strip]


class HostedScreen(Screen[ResultT], Generic[ResultT]):
    """Textual would render a screen several times as it opens. This one can be told to wait."""

    worked_at = -math.inf
    """When the last worker that a key had started ended, by the loop's clock."""

    def should_wait(self) -> bool:
        raise NotImplementedError

    def before_input(self) -> None:
        """A key, click or paste is about to be sent to this screen's widgets."""

    def outlasts_match(self) -> bool:
        """Whether it is kept, out of sight, when a match takes its place."""
        return True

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
        if self in screens_in_sight(self.app) and not self.should_wait():
            self.compose_frame()
            if not self.is_active:
                # Under a dialog, Textual would pass the whole screen up again at every update.
                self._repaint_required = False
