"""Running many Textual apps in one process, each on its own client's terminal.

`input/` turns a client's bytes into Textual's events, and `output/` turns Textual's frames into
bytes.
"""

from sshgame.tui.host.client_app import ClientApp, InputResumed, ScreenFactory
from sshgame.tui.host.client_screen import ClientScreen
from sshgame.tui.host.internals import share_process
from sshgame.tui.host.output.capabilities import TerminalCapabilities

__all__ = [
    "ClientApp",
    "ClientScreen",
    "InputResumed",
    "ScreenFactory",
    "TerminalCapabilities",
    "share_process",
]
