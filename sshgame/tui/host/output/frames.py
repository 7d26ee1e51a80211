"""When a client is sent a frame, and what goes into it."""

from functools import partial
from typing import Any, Protocol

from textual.app import App
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from sshgame.tui.drawing import Canvas
from sshgame.tui.host.context import AppContext
from sshgame.tui.host.internals import composed_rows, unobscured_region
from sshgame.tui.host.output.display import Display
from sshgame.tui.host.output.repaint_queue import shared_repaint_queue
from sshgame.tui.host.settling import Settler


class Drawn(Protocol):
    def canvas(self) -> Canvas: ...


class Frames:
    def __init__(
        self, app: App[Any], context: AppContext, settler: Settler, display: Display
    ) -> None:
        self._app, self._context, self._settler = app, context, settler
        self.display = display
        self.due = False
        self._composed_screen: Screen[Any] | None = None
        self._redrawn: dict[Any, None] = {}
        self._regions: dict[Widget, Region | None] = {}

    def composed(self, screen: Screen[Any], update: object) -> None:
        """Take what Textual's compositor has rendered."""
        if screen is self._app.screen and (rows := composed_rows(update)):
            self.display.copy_composed(*rows)
            self._composed_screen = screen
            self._regions.clear()
            self.paint_soon()

    def repaint_directly(self, widget: Drawn) -> None:
        """The short cut: a widget's changed cells go to the painter, past the compositor."""
        self._redrawn[widget] = None
        self.paint_soon()

    def paint_soon(self) -> None:
        if not (self._context.closing or self.due):
            self.due = True
            shared_repaint_queue().add(partial(self._context.run, self.paint))

    def paint(self) -> None:
        self.due = False
        if self._context.closing or self._settler.holding or self.display.channel.congested:
            return
        screen = self._app.screen
        if screen is not self._composed_screen:
            return
        if self._redrawn:
            self._copy_redrawn(screen)
        if not self._settler.holding:
            # Input methods and braille displays follow the terminal's own cursor.
            field = screen.focused
            self.display.send(field.cursor_screen_offset if isinstance(field, Input) else None)

    def _copy_redrawn(self, screen: Screen[Any]) -> None:
        redrawn, self._redrawn = self._redrawn, {}
        for widget in redrawn:
            if widget not in self._regions:
                whole = unobscured_region(screen, widget)
                self._regions[widget] = whole and whole.shrink(widget.styles.gutter)
            if (region := self._regions[widget]) is not None:
                self.display.copy_drawn(region, widget.canvas())
            elif vars(widget):
                widget.refresh()
                self._settler.hold()
