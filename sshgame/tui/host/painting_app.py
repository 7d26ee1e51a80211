"""Sending an app's frames to its client, in that client's colours and glyphs."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Protocol

from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input as TextInput

from sshgame.channel import Channel, Terminal, clamp_size
from sshgame.tui.drawing import Canvas
from sshgame.tui.host.context_app import ContextApp
from sshgame.tui.host.input.parser import CursorReport
from sshgame.tui.host.internals import (
    ComposedRow,
    unobscured_region,
)
from sshgame.tui.host.output.capabilities import TerminalCapabilities, detect_capabilities
from sshgame.tui.host.output.display import Display
from sshgame.tui.host.output.driver import WIDTH_PROBE, ChannelDriver
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.host.output.repaint_queue import shared_repaint_queue
from sshgame.tui.host.stylesheets import css_variables, shared_stylesheet
from sshgame.tui.themes import PALETTES, Palette


class Drawn(Protocol):
    def canvas(self) -> Canvas: ...


class PaintingApp(ContextApp):
    def __init__(self, channel: Channel, palette: Palette) -> None:
        terminal = channel.terminal or Terminal()
        self.detected = detect_capabilities(terminal)
        """What the terminal seems able to show. `capabilities` is what it is sent."""
        size = Size(*clamp_size(*terminal.size))
        self._output = Display(size, Painter(self.detected, palette))
        super().__init__(driver_class=self._make_driver)
        self.channel = channel
        self.repaints = shared_repaint_queue()
        self.animation_level = "none"
        for each in PALETTES.values():
            self.register_theme(each.theme)
        self.set_reactive(App.theme, palette.name)
        self.stylesheet = shared_stylesheet(palette)
        self._composed_screen: Screen[Any] | None = None
        self._redrawn: dict[Any, None] = {}
        self._regions: dict[Widget, Region] = {}
        self._paint_due = self._bell_due = self._probing = False
        self._window_title = ""
        self._notification_due: tuple[str, str] | None = None

    def _make_driver(self, app: App[Any], **arguments: Any) -> ChannelDriver:
        self._probing = self.capabilities.unicode
        self._writer = ChannelDriver(app, channel=self.channel, probe=self._probing, **arguments)
        return self._writer

    @property
    def holding(self) -> bool:
        """Whether `hold_input` is still in force."""
        raise NotImplementedError

    def hold_input(self) -> None:
        """Keep keys and frames waiting until Textual has dealt with all its messages."""
        raise NotImplementedError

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

    def _read_probe(self, report: CursorReport) -> None:
        if self._probing and report.y == 0:
            self._probing = False
            if len(WIDTH_PROBE) < report.x <= 2 * len(WIDTH_PROBE):
                self.detected = self.detected._replace(wide_symbols=True)
                self.update_capabilities()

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

    def set_window_title(self, title: str) -> None:
        """An empty title puts the player's own back, as leaving does."""
        if title != self._window_title:
            self._window_title = title
            self.paint_soon()

    def send_notification(self, heading: str, text: str) -> None:
        """Ask the terminal to show it on the desktop. Of several in one frame, the last is sent."""
        self._notification_due = heading, text
        self.paint_soon()

    def drained(self) -> None:
        self.paint_soon()

    def paint_soon(self) -> None:
        if not (self.closing or self._paint_due):
            self._paint_due = True
            self.repaints.add(partial(self.call, self._paint))

    def _paint(self) -> None:
        self._paint_due = False
        if self.closing or self.holding or self.channel.congested:
            return
        screen = self.screen
        if screen is not self._composed_screen:
            return
        if self._redrawn:
            self._copy_redrawn(screen)
        if self.holding:
            return
        data = self._output.changes(self._text_cursor(screen))
        window, unicode = self._writer.window, self.capabilities.unicode
        data += window.set_title(self._window_title, unicode=unicode)
        if self._notification_due:
            data += window.notification(*self._notification_due, unicode=unicode)
            self._notification_due = None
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
