"""Running many Textual apps in one process, each on its own client's terminal.

`input/` turns a client's bytes into Textual's events, and `output/` turns Textual's frames into
bytes.
"""

from sshgame.tui.host.client_app import ClientApp
from sshgame.tui.host.client_screen import ClientScreen
from sshgame.tui.host.output.capabilities import TerminalCapabilities
from sshgame.tui.host.screen_stacks import ScreenFactory

__all__ = ["ClientApp", "ClientScreen", "ScreenFactory", "TerminalCapabilities"]
