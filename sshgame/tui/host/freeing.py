"""Freeing widgets and apps as soon as they close.

They are full of reference cycles, which only a full garbage collection would find, and that stops
every player.
"""

import asyncio
from collections.abc import Iterable
from typing import Any

from textual.app import App
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.screen import Screen
from textual.scrollbar import ScrollBar, ScrollBarCorner
from textual.widget import Widget

from sshgame.tui.host.internals import break_cache_cycle, component_nodes

_COMPONENTS = "component_nodes"
_HAVE_CYCLES = {LRUCache, ScrollBar, ScrollBarCorner}


def free(parts: Iterable[object]) -> None:
    """Nothing may use them afterwards."""
    for part in parts:
        fields = vars(part)
        free(fields.get(_COMPONENTS, ()))
        for each in [each for each in fields.values() if type(each) in _HAVE_CYCLES]:
            if isinstance(each, LRUCache):
                break_cache_cycle(each)
            else:
                free([each])
        fields.clear()


def keep_track_of_components(node: DOMNode) -> None:
    """Textual makes a widget's component nodes anew at each restyling, and drops the old ones."""
    if current := component_nodes(node):
        free(each for each in vars(node).get(_COMPONENTS, ()) if each not in current)
        vars(node)[_COMPONENTS] = current


class Removals:
    """An app's widgets, from their removal until they are freed."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self.under_way: set[asyncio.Task[None]] = set()
        self.removed: dict[Widget, Screen[Any]] = {}
        """In order, each with the screen that it was on."""

    def stop_scrolling(self) -> None:
        """Even with animations off, a scroll waits for the animator's next frame."""
        for widget in self.removed:
            self._app.animator.force_stop_animation(widget, "scroll_x")
            self._app.animator.force_stop_animation(widget, "scroll_y")

    def free_first(self, count: int, open_screens: Iterable[Screen[Any]]) -> None:
        app, widgets = self._app, list(self.removed)[:count]
        if app.mouse_over in widgets or app.hover_over in widgets:
            app.mouse_over = app.hover_over = None
        # A covered screen touches what it lost at its next layout, so the collector frees that.
        covered = {screen for screen in open_screens if not screen.is_current}
        free([widget for widget in widgets if self.removed.pop(widget) not in covered])
