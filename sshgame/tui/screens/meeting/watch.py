"""The public matches being played now."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from sshgame.backend.match.handle import MatchHandle
from sshgame.tui.screens.base import BACK, Page, Prompt
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.meeting.feed_page import FeedPage
from sshgame.tui.screens.meeting.rows import live_match_item
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList

_NONE = "No public match is being played just now. Press c to watch a private one by its code."


class WatchScreen(FeedPage):
    TITLE = "Watch a match"
    BINDINGS = [
        Binding("enter", "focused.select", "watch", tooltip="Watch this match", priority=True),
        Binding("c", "by_code", "by code", tooltip="Watch a private match, by its room's code"),
        HELP,
        BACK,
    ]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Center():
            yield FittedList(self._items, _NONE).add_class("panel")
        yield StatusLine("You see only what both players know.")
        yield KeyBar()

    def _items(self, width: int) -> list[Item]:
        return [live_match_item(self, match, width) for match in self.session.lobby.live_matches]

    def update_rows(self) -> None:
        self.query_one(FittedList).refill()

    def reopener(self) -> Callable[[], Page]:
        return WatchScreen

    def action_help(self) -> None:
        open_help(self)

    def action_by_code(self) -> None:
        lobby, show = self.session.lobby, self.session_app.show_match

        async def watch(code: str) -> MatchHandle:
            return await lobby.watch(code=code)

        self.app.push_screen(Prompt("Watch a room", "The room's code:", watch, show, limit=40))
