"""Textual's driver for one client's channel."""

from typing import Any

from textual.app import App
from textual.driver import Driver

from sshgame.channel import Channel

# Alternate screen, hidden cursor, no line wrap, mouse clicks, marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
# The screen is cleared for terminals that have no alternate one.
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"


class ChannelDriver(Driver):
    def __init__(self, channel: Channel, app: App[Any], **arguments: Any) -> None:
        super().__init__(app, **arguments)
        self._channel = channel
        self._prefix = ""
        self._started = False

    def write(self, data: str) -> None:
        if self._started and data:
            self._channel.write((self._prefix + data).encode())
            self._prefix = ""

    def start_application_mode(self) -> None:
        # Sent with the first frame, to save a packet.
        self._started, self._prefix = True, _ENTER

    def disable_input(self) -> None:
        """Input never passes through the driver."""

    def stop_application_mode(self) -> None:
        if not self._prefix:
            self.write(_LEAVE)
        self._started = False

    def open_url(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would open a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would write a file on the server."""
