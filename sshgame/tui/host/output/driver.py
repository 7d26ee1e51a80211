"""Textual's driver for one client's channel."""

from typing import Any

from textual.app import App
from textual.driver import Driver

from sshgame.channel import Channel
from sshgame.tui.host.output.window import Window

WIDTH_PROBE = "─▌·←"
"""Some terminals draw these two columns wide. Where the cursor ends up tells whether this does."""

# Alternate screen, hidden cursor, no line wrap, mouse clicks, marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
_ASK_WIDTH = f"\x1b[H{WIDTH_PROBE}\x1b[6n"
# Textual sets the mouse pointer's shape with this, and older terminals print it as text.
_POINTER_SHAPE = "\x1b]22;"
# The screen is cleared for terminals that have no alternate one.
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"


class ChannelDriver(Driver):
    def __init__(self, app: App[Any], *, channel: Channel, probe: bool, **arguments: Any) -> None:
        """`probe`: ask the terminal how wide it draws WIDTH_PROBE."""
        super().__init__(app, **arguments)
        self._channel = channel
        self._opening = _ENTER + _ASK_WIDTH if probe else _ENTER
        self._started = False
        self.window = Window(channel.terminal.term if channel.terminal else "")

    def write(self, data: str) -> None:
        if self._started and data and not data.startswith(_POINTER_SHAPE):
            # The opening goes with the first frame, to save a packet.
            self._channel.write((self._opening + data).encode())
            self._opening = ""

    def start_application_mode(self) -> None:
        self._started = True

    def disable_input(self) -> None:
        """Input never passes through the driver."""

    def stop_application_mode(self) -> None:
        if not self._opening:
            self.write(self.window.set_title("") + _LEAVE)
        self._started = False

    def open_url(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would open a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would write a file on the server."""
