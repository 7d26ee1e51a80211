"""Waiting for an opponent: in a quick match, a private room or a challenge."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.widgets import Static

from sshgame.backend.lobby.seeks import PLAY_YOURSELF_HINT, Seek, SeekKind
from sshgame.backend.session.session import Session
from sshgame.tui.drawing import ACCENT, DIM, GOOD, TEXT, Line
from sshgame.tui.screens.base import Page
from sshgame.tui.screens.forms import ComputerForm, play_the_easiest
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.meeting.feed_page import FeedPage
from sshgame.tui.screens.meeting.rows import KEY_COLUMN, challenge_item, numbered, seek_item
from sshgame.tui.screens.meeting.shell_command import ShellCommand
from sshgame.tui.screens.meeting.watch import WatchScreen
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner
from sshgame.tui.widgets.fitted_list import FittedList

PATIENCE_SECONDS = 8.0
"""After this long, seeks for other games are offered."""
_MOST_SEEKS = 9
_TITLES = {
    SeekKind.QUICK: "Quick match",
    SeekKind.ROOM: "Private room",
    SeekKind.CHALLENGE: "Challenge",
}


def _is_open(session: Session, seek: Seek) -> bool:
    return any(own.id == seek.id for own in session.seeks)


def waiting_screen(session: Session, seek: Seek) -> "WaitingScreen | None":
    """Return the page for a seek, or None if the seek is no longer open."""
    return WaitingScreen(seek) if _is_open(session, seek) else None


class WaitingScreen(FeedPage):
    BINDINGS = [
        Binding("enter", "focused.select", "select", tooltip="Do what is marked", priority=True),
        Binding("c", "computer", show=False, tooltip="Choose a computer to play meanwhile"),
        Binding("w", "watch", show=False, tooltip="Watch a match meanwhile"),
        Binding("y", "copy", show=False, tooltip="Copy the line to send to a friend"),
        Binding("x", "cancel", show=False, tooltip="Stop waiting"),
        Binding("question_mark", "help", "rules", tooltip="The rules, and these keys"),
        Binding("escape", "leave_open", "back", tooltip="Go back, and leave it open"),
        Binding("escape", "cancel", "cancel", tooltip="Stop waiting"),
    ]

    def __init__(self, seek: Seek) -> None:
        super().__init__()
        self.seek = seek
        self.title = _TITLES[seek.kind]
        self._impatient = self._cancelled = False
        self._held_before = set(self.session.state.held)
        self._summary_shown: Line = ""
        self._patience: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        yield Static(id="summary")
        yield ShellCommand()
        with Center():
            yield FittedList(self._items).add_class("panel")
        yield StatusLine([("It stays open when you disconnect.", DIM)] if self.seek.lasting else "")
        yield KeyBar()

    def on_mount(self) -> None:
        self._patience = self.client.call_in(PATIENCE_SECONDS, self._lose_patience)

    def on_unmount(self) -> None:
        if self._patience:
            self._patience.cancel()

    def outlasts_match(self) -> bool:
        return _is_open(self.session, self.seek)

    def _lose_patience(self) -> None:
        self._impatient = True
        self.query_one(FittedList).refill()
        self.client.hold_input()

    def out_of_date(self) -> bool:
        return self._impatient

    def update_rows(self) -> None:
        if self._is_over():
            self._close_unpaired()
            return
        if (summary := self._summary()) != self._summary_shown:
            self._summary_shown = summary
            self.query_one("#summary", Static).update(to_content(summary))
        self.query_one(ShellCommand).show(self._command())
        self.query_one(FittedList).refill()

    def _is_over(self) -> bool:
        """The seek is gone, and no match is on its way to this screen."""
        session = self.session
        if _is_open(session, self.seek):
            return False
        return session.handles.keys() >= set(session.state.held) - self._held_before

    def _close_unpaired(self) -> None:
        if not self._cancelled:
            self.client.guard_input()
        self.close()
        beneath = self.app.screen
        if self.seek.challenged and not self._cancelled and isinstance(beneath, Page):
            beneath.say(f"{self.seek.challenged} did not take up your challenge.")

    def _summary(self) -> Line:
        seek = self.seek
        if seek.kind is SeekKind.ROOM:
            title, note = f"Room {seek.code}", "Send a friend this line:"
        elif seek.kind is SeekKind.CHALLENGE:
            title, note = f"Waiting for {seek.challenged} to answer", ""
        else:
            title, note = "Looking for an opponent", "You are called when someone arrives."
        if self.session.lobby.waiting_for_self:
            note = f"You are waiting for yourself. {PLAY_YOURSELF_HINT}"
        lines = [(title, ACCENT), (f"\n{seek.terms}", GOOD)]
        return [*lines, (f"\n{note}", TEXT)] if note else lines

    def _command(self) -> str:
        if self.seek.code:
            return self.session.ssh_command(f"join {self.seek.code}")
        if self.session.lobby.waiting_for_self:
            return self.session.ssh_command(user="guest")
        return ""

    def _items(self, width: int) -> list[Item]:
        session, width = self.session, width - KEY_COLUMN
        items = [Item("Leave it open, and go back", self.close, "b")] if self.seek.lasting else []
        items += [
            Item("Play the computer meanwhile", partial(play_the_easiest, self, self.seek.config)),
            Item("Choose a stronger computer", self.action_computer, "c"),
            Item("Watch a match meanwhile", self.action_watch, "w"),
        ]
        if self.seek.code:
            items.append(Item("Copy the line", self.action_copy, "y"))
        items.append(Item("Cancel", self.action_cancel, "x"))
        others = [challenge_item(self, challenge, width) for challenge in session.challenges]
        if self._impatient:
            seeks = session.lobby.open_seeks[:_MOST_SEEKS]
            others += [seek_item(self, seek, width) for seek in seeks]
        return items + numbered(others)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"leave_open": self.seek.lasting, "copy": bool(self.seek.code)}.get(action, True)

    def action_computer(self) -> None:
        self.app.push_screen(ComputerForm(self, self.seek.config))

    def action_help(self) -> None:
        open_help(self, self.seek.config.game.name)

    def action_watch(self) -> None:
        self.app.push_screen(WatchScreen())

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._command())
        self.say("Copied, if your terminal allows it.")

    def action_leave_open(self) -> None:
        self.close()

    def action_cancel(self) -> None:
        self._cancelled = True
        self.act(self.session.lobby.cancel(self.seek.id))
