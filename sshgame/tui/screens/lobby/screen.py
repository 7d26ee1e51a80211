"""The first screen. Enter alone starts the likeliest quick match."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Static

from sshgame.backend import KEY_BENEFITS, MatchConfig
from sshgame.text import sanitize
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, Line
from sshgame.tui.screens.account import AccountScreen
from sshgame.tui.screens.base import Menu
from sshgame.tui.screens.forms import ComputerForm, ConfigForm
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.history import HistoryScreen, LeaderboardScreen, open_profile
from sshgame.tui.screens.lobby.activity_list import ActivityList
from sshgame.tui.screens.lobby.places_bar import PlacesBar
from sshgame.tui.screens.match import LessonScreen
from sshgame.tui.screens.meeting import (
    FeedPage,
    SlowScreen,
    WatchScreen,
    ask_for_code,
    friend_items,
    wait_for,
)
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TabStrip, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner
from sshgame.tui.widgets.fitted_list import FittedList

_HINTS = {
    "c": "five levels",
    "f": "a room, or a challenge",
    "e": "room, link or resume",
    "w": "matches being played",
    "s": "days for each move",
    "b": "the leaderboard",
    "r": "and reviews",
    "p": "ratings and record",
    "a": "name, keys, theme",
}
"""What a wide list adds to the row that has each key."""
_ROOM_FOR_HINTS = 41
_DIGIT_HELP = "Choose a row of In harbour"


class LobbyScreen(FeedPage):
    AUTO_FOCUS = "#ways"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall"), (45, "-very-tall")]
    BINDINGS = [
        Binding("enter", "focused.select", "play", tooltip="Do what is marked", priority=True),
        Binding(
            "left,h", "turn(-1)", "game", key_display="←→", tooltip="Pick a game", priority=True
        ),
        Binding("right,l", "turn(1)", show=False, priority=True),
        Binding("c", "computer", show=False, tooltip="Play the computer"),
        Binding("f", "friend", show=False, tooltip="Play a friend"),
        Binding("e", "code", show=False, tooltip="Enter a code"),
        Binding("o", "options", show=False, tooltip="Options and clock"),
        Binding("t", "lesson", show=False, tooltip="A guided match"),
        Binding("w", "watch", show=False, tooltip="Watch a match"),
        Binding("s", "slow", show=False, tooltip="Slow games"),
        Binding("b", "leaderboard", show=False, tooltip="The leaderboard"),
        Binding("r", "history", show=False, tooltip="Replays and reviews"),
        Binding("p", "profile", show=False, tooltip="Your profile"),
        Binding("a", "account", show=False, tooltip="Account and settings"),
        *(
            Binding(digit, f"row('{digit}')", show=False, key_display="1-9", tooltip=_DIGIT_HELP)
            for digit in "123456789"
        ),
        Binding("tab", "app.focus_next", show=False, tooltip="The other list"),
        Binding("question_mark", "help", "rules", tooltip="The rules, and these keys"),
        Binding("escape", "menu", "menu", tooltip="The menu"),
        Binding("q", "close", "quit", tooltip="Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title = sanitize(self.session.settings.name)
        self._games = self.session.backend.games
        self._shown_config = self.config
        self._shown_draining = False
        self._tabs = TabStrip([game.title for game in self._games], self._game_index())
        self._summary = Static(to_content([(self.config.game.summary, DIM)]), id="summary")
        self._ways = FittedList(self._main_items, id="ways")
        self._ways.border_title = "Play"
        self._activity = ActivityList(self)
        self._status = StatusLine(self._standing_line())

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        if greeting := sanitize(self.session.settings.greeting):
            yield Static(to_content(greeting), id="greeting")
        yield self._tabs
        yield self._summary
        yield Container(self._ways, self._activity, id="lists")
        yield PlacesBar(self._places())
        yield self._status
        yield KeyBar()

    # What is shown

    @property
    def config(self) -> MatchConfig:
        """Until the player picks a game, whatever someone is waiting for."""
        return self.session_app.picked_config or self.session.lobby.suggested_config

    def _game_index(self) -> int:
        game = self._shown_config.game
        return self._games.index(game) if game in self._games else 0

    def out_of_date(self) -> bool:
        return (
            self._activity.out_of_date()
            or self.config != self._shown_config
            or self.session.backend.lobby_feed.draining != self._shown_draining
        )

    def update_rows(self) -> None:
        earlier, self._shown_config = self._shown_config, self.config
        if self._shown_config.game is not earlier.game:
            self._tabs.index = self._game_index()
            self._tabs.refresh()
            summary = to_content([(self._shown_config.game.summary, DIM)])
            self._summary.update(summary, layout=False)
        self._ways.refill()
        self._activity.refill()
        if self._activity.has_focus and not self._activity.items:
            self.set_focus(self._ways)
        self._shown_draining = self.session.backend.lobby_feed.draining
        self._status.show(self._standing_line())

    def on_resize(self) -> None:
        self._status.show(self._standing_line())

    def on_screen_suspend(self) -> None:
        # On coming back, Enter must not choose whatever row has arrived in the list since.
        self.set_focus(self._ways)

    def _standing_line(self) -> Line:
        if self.session.backend.lobby_feed.draining:
            return [("The server restarts soon: no new matches.", ACCENT)]
        if not self.session.player.guest:
            return ""
        short = "Guest: an SSH key keeps your name."
        return [(short if self.has_class("-narrow") else KEY_BENEFITS, DIM)]

    def _ways_to_play(self) -> list[Item]:
        config = self._shown_config
        learnt = config.game.name in self.session.player.preferences.learnt
        unusual = config.variant.removeprefix(config.game.title).strip(" ()")
        return [
            Item([("Quick match", STRONG)], self._quick_match, detail=config.clock.label),
            Item("Play the computer", self.action_computer, "c"),
            Item("Play a friend", self.action_friend, "f"),
            Item("Enter a code", self.action_code, "e"),
            Item("Options, clock", self.action_options, "o", unusual),
            Item("Learn by playing", self.action_lesson, "t", "" if learnt else [("2 min", GOOD)]),
        ]

    def _places(self) -> list[Item]:
        return [
            Item("Watch", self.action_watch, "w"),
            Item("Slow games", self.action_slow, "s"),
            Item("Best", self.action_leaderboard, "b"),
            Item("Replays", self.action_history, "r"),
            Item("Profile", self.action_profile, "p"),
            Item("Account", self.action_account, "a"),
        ]

    def _main_items(self, width: int) -> list[Item]:
        items = self._ways_to_play()
        if not self.query_one(PlacesBar).display:
            items += self._places()
        if width < _ROOM_FOR_HINTS:
            return items
        return [item._replace(detail=_HINTS.get(item.key, item.detail)) for item in items]

    # What the keys do

    def _pick(self, config: MatchConfig) -> None:
        self.session_app.picked_config = config
        self.update_rows()

    def on_tab_strip_changed(self, event: TabStrip.Changed) -> None:
        self._pick(self.session.backend.match_config(self._games[event.index].name))

    def action_turn(self, step: int) -> None:
        self._tabs.step(step)

    def action_row(self, digit: str) -> None:
        self._activity.choose_by_key(digit)

    def _quick_match(self) -> None:
        wait_for(self, self.session.lobby.seek(self.config))

    def action_computer(self) -> None:
        self.app.push_screen(ComputerForm(self, self.config))

    def action_friend(self) -> None:
        items = friend_items(self, self.config)
        self.app.push_screen(Menu("Play a friend", items, f"{self.config}."))

    def action_code(self) -> None:
        ask_for_code(self)

    def action_options(self) -> None:
        def accept(config: MatchConfig) -> None:
            self._ways.highlighted = 0
            self._pick(config)

        self.app.push_screen(ConfigForm("Options and clock", self.config, accept))

    def action_lesson(self) -> None:
        self.session_app.show_alone(partial(LessonScreen, self.config.game.name))

    def action_watch(self) -> None:
        self.app.push_screen(WatchScreen())

    def action_slow(self) -> None:
        self.app.push_screen(SlowScreen(self.config))

    def action_leaderboard(self) -> None:
        self.app.push_screen(LeaderboardScreen(self.config.game.name))

    def action_history(self) -> None:
        self.app.push_screen(HistoryScreen())

    def action_profile(self) -> None:
        open_profile(self)

    def action_account(self) -> None:
        self.app.push_screen(AccountScreen())

    def action_help(self) -> None:
        open_help(self, self.config.game.name)

    def action_menu(self) -> None:
        self.app.push_screen(Menu("Menu", [*self._places(), Item("Quit", self.close, "q")]))
