"""Asking for a match, and waiting for an opponent: in a quick match, a room or a challenge."""

from collections.abc import Awaitable
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.widgets import Static

from sshgame.backend.lobby.seeks import PLAY_YOURSELF_HINT, Seek, SeekKind
from sshgame.backend.match.eligibility import UnratedReason
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.session.session import Session
from sshgame.tui.drawing import ACCENT, DIM, GOOD, TEXT, Line
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.base.feed_page import FeedPage
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.play.match_form import Against, MatchForm, play_the_easiest
from sshgame.tui.screens.play.prompts import NamePrompt
from sshgame.tui.screens.play.rows import LiveList, Rows, challenge_item, numbered, seek_item
from sshgame.tui.screens.tabs import open_tab
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner
from sshgame.tui.widgets.shell_command import ShellCommand

PATIENCE_SECONDS = 8.0
"""After this long, seeks for other games are offered."""
_MOST_SEEKS = 9
_TITLES = {
    SeekKind.QUICK: "Quick match",
    SeekKind.ROOM: "Private room",
    SeekKind.CHALLENGE: "Challenge",
}


def open_match_form(
    page: SessionPage, against: Against, config: MatchConfig, name: str | None = None
) -> None:
    """`name` is of the player to challenge, who is otherwise asked for after the form."""
    lobby = page.session.lobby

    def start(against: Against, config: MatchConfig, level: str, rated: bool) -> None:
        if against is Against.COMPUTER:
            page.run_worker(lobby.play_computer(config, level))
        elif against is Against.ANYONE:
            if not config.clock.slow:
                page.session_app.picked_config = config
            wait_for(page, lobby.seek(config))
        elif against is Against.ROOM:
            wait_for(page, lobby.host(config, rated=rated))
        elif name:
            wait_for(page, lobby.challenge(name, config, rated=rated), rated=rated)
        else:
            text = f"{config}{', rated' if rated else ''}. The player's name:"
            post = partial(lobby.challenge, config=config, rated=rated)
            show = partial(_show, page, rated=rated)
            page.app.push_screen(NamePrompt("Challenge", text, post, show))

    page.app.push_screen(MatchForm(against, config, start, name))


@work
async def wait_for(page: SessionPage, posting: Awaitable[Seek], *, rated: bool = False) -> None:
    """Post a seek, and open the waiting page. `rated`: it is a challenge that should be rated."""
    _show(page, await posting, rated=rated)


def _show(page: SessionPage, seek: Seek, *, rated: bool) -> None:
    # It may have been paired at once, or be a second press of the key.
    if _is_open(page.session, seek):
        if isinstance(earlier := page.app.screen, WaitingScreen):
            earlier.close()
        note = UnratedReason.PAIR_LIMIT.text if rated and not seek.rated else ""
        page.app.push_screen(WaitingScreen(seek, note))


def _is_open(session: Session, seek: Seek) -> bool:
    return any(own.id == seek.id for own in session.seeks)


class WaitingScreen(FeedPage):
    BINDINGS = [
        Binding("c", "computer", show=False, tooltip="Choose a computer to play meanwhile"),
        Binding("w", "watch", show=False, tooltip="Watch a match meanwhile"),
        SHARE,
        Binding("x", "cancel", show=False, tooltip="Stop waiting"),
        Binding("question_mark", "help", "rules", tooltip="The rules, and these keys"),
        Binding("escape", "close", "back", tooltip="Go back, and leave it open"),
        Binding("escape", "cancel", "cancel", tooltip="Stop waiting"),
    ]

    def __init__(self, seek: Seek, note: str = "") -> None:
        super().__init__()
        self.seek = seek
        self.title = _TITLES[seek.kind]
        self._note = note or ("It stays open when you disconnect." if seek.lasting else "")
        self._impatient = self._cancelled = False
        self._held_before = set(self.session.state.held)
        self._summary_shown: Line = ""
        self._list = LiveList(self._rows)
        self._list.border_title = "Meanwhile"

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        yield Static(id="summary")
        yield ShellCommand()
        yield Center(self._list)
        yield StatusLine([(self._note, DIM)])
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_timer(PATIENCE_SECONDS, self._lose_patience)

    def outlasts_match(self) -> bool:
        return _is_open(self.session, self.seek)

    def _lose_patience(self) -> None:
        self._impatient = True
        self.follow_change()

    def out_of_date(self) -> bool:
        return self._impatient

    def catch_up(self) -> None:
        if self._is_over():
            self._close_unpaired()
            return
        self.seek = next((own for own in self.session.seeks if own.id == self.seek.id), self.seek)
        if (summary := self._summary()) != self._summary_shown:
            self._summary_shown = summary
            self.query_one("#summary", Static).update(to_content(summary))
        self.query_one(ShellCommand).show(*self._commands())
        self._list.refill()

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
        if self.seek.challenged and not self._cancelled:
            self.app.notify(f"{self.seek.challenged} did not take up your challenge.")

    def _summary(self) -> Line:
        seek = self.seek
        if seek.kind is SeekKind.ROOM:
            what = "either of these" if self.session.link() else "this line"
            title, note = f"Room {seek.code}", f"Send a friend {what}:"
        elif seek.kind is SeekKind.CHALLENGE:
            title, note = f"Waiting for {seek.challenged} to answer", ""
        else:
            title, note = "Looking for an opponent", "You are called when someone arrives."
        if self.session.lobby.waiting_for_self:
            note = f"You are waiting for yourself. {PLAY_YOURSELF_HINT}"
        lines = [(title, ACCENT), (f"\n{seek.terms}", GOOD)]
        return [*lines, (f"\n{note}", TEXT)] if note else lines

    def _commands(self) -> list[str]:
        if self.seek.code:
            return self.session.invitations(f"join {self.seek.code}")
        if self.session.lobby.waiting_for_self:
            return [self.session.ssh_command(user="guest")]
        return []

    def _rows(self, width: int) -> Rows:
        session = self.session
        items = [Item("Leave it open, and go back", self.close, "b")] if self.seek.lasting else []
        items += [
            Item("Play the computer", partial(play_the_easiest, self, self.seek.config)),
            Item("Choose a stronger computer", self.action_computer, "c"),
            Item("Watch a match", self.action_watch, "w"),
            Item("Stop waiting", self.action_cancel, "x"),
        ]
        others: Rows = {each.id: challenge_item(self, each, width) for each in session.challenges}
        if self._impatient:
            seeks = session.lobby.open_seeks[:_MOST_SEEKS]
            others |= {seek.id: seek_item(self, seek, width) for seek in seeks}
        return {**{item.key: item for item in items}, **numbered(others)}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"close": self.seek.lasting, "share": bool(self.seek.code)}.get(action, True)

    def action_computer(self) -> None:
        open_match_form(self, Against.COMPUTER, self.seek.config)

    def action_help(self) -> None:
        open_help(self, self.seek.config.game.name)

    def action_watch(self) -> None:
        open_tab(self.app, "w")

    def action_share(self) -> None:
        share(self, f"join {self.seek.code}", shown=True)

    def action_cancel(self) -> None:
        self._cancelled = True
        self.run_worker(self.session.lobby.cancel(self.seek.id))
