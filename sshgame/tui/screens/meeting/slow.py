"""A player's unfinished matches, and the seeks for slow ones."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.tui.drawing import DIM, TEXT
from sshgame.tui.screens.base import BACK, Menu, Page
from sshgame.tui.screens.forms import ConfigForm
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.meeting import rows
from sshgame.tui.screens.meeting.feed_page import FeedPage
from sshgame.tui.screens.meeting.seeking import friend_items, wait_for
from sshgame.tui.screens.meeting.waiting import WaitingScreen
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList


class SlowScreen(FeedPage):
    TITLE = "Slow games"
    BINDINGS = [
        Binding("enter", "focused.select", "open", tooltip="Open what is marked", priority=True),
        Binding("n", "new", "new", tooltip="Start a slow game"),
        HELP,
        BACK,
    ]

    def __init__(self, config: MatchConfig) -> None:
        """A new game's form starts from `config`."""
        super().__init__()
        self._config = config
        self._clocks = [clock for clock in self.session.backend.time_controls if clock.slow]

    def compose(self) -> ComposeResult:
        advice = "Days for each move, and several matches at once."
        if code := self.session.resume_code:
            advice = f"As a guest, you need this code to come back: {code}"
        yield TitleBar()
        with Center():
            yield FittedList(self._items, "This server offers no slow games.").add_class("panel")
        yield StatusLine(advice)
        yield KeyBar()

    def _own_seek_item(self, seek: Seek, width: int) -> Item:
        whom = f"room {seek.code}" if seek.code else f"for {seek.challenged or 'anyone'}"
        label = [("Open ", DIM), (whom, TEXT)]
        detail = rows.short_terms(seek.config, width - len(whom) - 6)
        return Item(label, lambda: self.app.push_screen(WaitingScreen(seek)), detail=detail)

    def _items(self, width: int) -> list[Item]:
        session, width = self.session, width - rows.KEY_COLUMN
        slow_seeks = [seek for seek in session.lobby.open_seeks if seek.config.clock.slow]
        items = [
            *(rows.own_match_item(self, match, width) for match in session.matches),
            *(rows.challenge_item(self, challenge, width) for challenge in session.challenges),
            *(self._own_seek_item(seek, width) for seek in session.seeks),
            *(rows.seek_item(self, seek, width) for seek in slow_seeks),
        ]
        if self._clocks:
            items.append(Item("New slow game", self.action_new, "n"))
        return items

    def update_rows(self) -> None:
        self.query_one(FittedList).refill()

    def reopener(self) -> Callable[[], Page]:
        return partial(SlowScreen, self._config)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new" or bool(self._clocks)

    def action_help(self) -> None:
        open_help(self, self._config.game.name)

    def action_new(self) -> None:
        form = ConfigForm("New slow game", self._config, self._ask_against_whom, self._clocks)
        self.app.push_screen(form)

    def _ask_against_whom(self, config: MatchConfig) -> None:
        anyone = Item("Anyone", lambda: wait_for(self, self.session.lobby.seek(config)), "a")
        items = [anyone, *friend_items(self, config)]
        self.app.push_screen(Menu("Against whom?", items, f"{config}."))
