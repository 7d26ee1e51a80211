"""Giving the player a link and an ssh line to send to someone."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from sshgame.tui.screens.base.page import BACK, Page
from sshgame.tui.screens.base.session_app import SessionApp
from sshgame.tui.widgets import KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.shell_command import ShellCommand

SHARE = Binding("y", "share", "share", tooltip="Copy what to send to a friend")
_COPIED = "Copied, if your terminal allows it."


def share(page: Page, command: str, *, shown: bool = False) -> None:
    """Copy the ways to run `command`. Unless the page has `shown` them, show them too."""
    assert isinstance(page.client, SessionApp)
    session = page.client.session
    lines = session.invitations(command)
    page.client.copy_to_clipboard("\n".join(lines))
    if session.visitor.in_browser:
        page.notify("Ready to paste to a friend.")
    elif shown:
        page.notify(_COPIED)
    else:
        page.client.push_screen(ShareScreen(lines))


class ShareScreen(Page):
    """For a terminal that copies only what is selected in it."""

    TITLE = "Share"
    BINDINGS = [Binding("enter", "close", show=False), BACK]

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._lines = lines

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static("Send this to a friend:")
        yield ShellCommand()
        yield StatusLine(_COPIED)
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(ShellCommand).show(*self._lines)
