"""The first screen. Enter alone starts the likeliest quick match."""

from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Static

from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.puzzle.views import PuzzleCalendar
from sshgame.text import sanitize
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, Line, Region
from sshgame.tui.screens.account import AccountScreen
from sshgame.tui.screens.base import Menu
from sshgame.tui.screens.forms import ComputerForm, ConfigForm
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.history import HistoryScreen, LeaderboardScreen, open_profile
from sshgame.tui.screens.lobby.places_bar import PlacesBar
from sshgame.tui.screens.lobby.side_lists import ForYouList, HereList, waiting_rows
from sshgame.tui.screens.lobby.talk_preview import TalkPreview
from sshgame.tui.screens.lobby.welcome import INVITATION, SHORT_INVITATION, welcome
from sshgame.tui.screens.match import LessonScreen
from sshgame.tui.screens.meeting import (
    FeedPage,
    SlowScreen,
    WatchScreen,
    ask_for_code,
    friend_items,
    wait_for,
)
from sshgame.tui.screens.people import PeopleScreen, TalkScreen
from sshgame.tui.screens.puzzle import DailyScreen
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TabStrip, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner
from sshgame.tui.widgets.fitted_list import FittedList

_HINTS = {
    "c": "five levels",
    "f": "a room, or a challenge",
    "d": "find the fleet",
    "v": "arenas and leagues",
    "e": "room, link or resume",
    "m": "challenge or follow",
    "t": "chat and news",
    "w": "matches being played",
    "s": "days for each move",
    "b": "the leaderboard",
    "r": "and reviews",
    "p": "ratings and record",
    "a": "name, keys, theme",
}
"""What a wide list adds to the row that has each key."""
_ROOM_FOR_HINTS = 41
_ONLY_IN_MENU_WHEN_NARROW = ("e", "v")
_DIGIT_HELP = "Choose a row of For you, or of Here"


def puzzle_note(calendar: PuzzleCalendar) -> str:
    score = calendar.days[0].score
    if score and score.solved:
        return score.time
    return f"streak {calendar.streak.days}" if calendar.streak.days else ""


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
        Binding("d", "puzzle", show=False, tooltip="The daily puzzle"),
        Binding("v", "competitions", show=False, tooltip="Arenas and leagues"),
        Binding("e", "code", show=False, tooltip="Enter a code"),
        Binding("o", "options", show=False, tooltip="Options and clock"),
        Binding("g", "lesson", show=False, tooltip="A guided match"),
        Binding("t", "talk", show=False, tooltip="Talk in the lobby"),
        Binding("m", "people", show=False, tooltip="Meet people: challenge, watch or follow"),
        Binding("n", "name", show=False, tooltip="Choose your name"),
        Binding("x", "clear_notices", show=False, tooltip="Clear the notices in For you"),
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
        Binding("tab", "app.focus_next", show=False, tooltip="The next list"),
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
        self._puzzle_note = ""
        self._competitions = self.session.backend.competitions.public
        self._tabs = TabStrip([game.title for game in self._games], self._game_index())
        self._summary = Static(to_content([(self.config.game.summary, DIM)]), id="summary")
        self._ways = FittedList(self._main_items, id="ways")
        self._ways.border_title = "Play"
        makers = waiting_rows(self)
        self._for_you = ForYouList(makers) if makers else None
        self._here = HereList(self, lambda: self._shown_config)
        self._here.first_digit = len(makers) + 1
        self._side = Vertical(*filter(None, (self._for_you, self._here)), id="side")
        self._talk = TalkPreview(self.session, self._columns_of_lists)
        self.set_class(self._is_lively(), "-lively", update=False)
        self._status = StatusLine(self._standing_line())

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        if greeting := sanitize(self.session.settings.greeting):
            yield Static(to_content(greeting), id="greeting")
        yield self._tabs
        yield self._summary
        yield Container(self._ways, self._side, id="lists")
        yield self._talk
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

    def _columns_of_lists(self) -> Region:
        return self._ways.region.union(self._side.region)

    def _is_lively(self) -> bool:
        own_id = self.session.player.id
        others = (each for each in self.session.people.people_here() if each.player_id != own_id)
        return any(others) or bool(self.session.talk.lines)

    def heading(self) -> str:
        player, count = self.session.player, self.session.people.count
        name = f"{player.name}, invisible" if player.preferences.invisible else player.name
        return f"{count} here   {name}" if count > 1 else name

    def out_of_date(self) -> bool:
        return (
            self.heading() != self.sub_title
            or self._talk.out_of_date()
            or self._here.out_of_date()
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
        self._update_for_you()
        self._here.refill()
        if self._here.has_focus and not self._here.items:
            self.set_focus(self._ways)
        # It never changes back, or the screen would jump at each arrival and departure.
        if not self.has_class("-lively") and self._is_lively():
            self.add_class("-lively")
        self._talk.catch_up()
        self._shown_draining = self.session.backend.lobby_feed.draining
        self._status.show(self._standing_line())

    def _update_for_you(self) -> None:
        """The list exists only while it has rows, since most visitors have none."""
        makers = waiting_rows(self)
        self._here.first_digit = len(makers) + 1
        if self._for_you is None:
            # The player may have gone before the screen was complete.
            if makers and self._side.is_attached:
                self._for_you = ForYouList(makers)
                self._side.mount(self._for_you, before=0)
        elif makers:
            self._for_you.makers = makers
            self._for_you.refill()
        else:
            if self._for_you.has_focus:
                self.set_focus(self._ways)
            self._for_you.remove()
            self._for_you = None
        hint = "x clears" if self.session.notices.unseen else None
        if self._for_you is not None and self._for_you.border_subtitle != hint:
            self._for_you.border_subtitle = hint

    def on_resize(self) -> None:
        self._status.show(self._standing_line())

    def on_screen_resume(self) -> None:
        self._competitions.listen(self._competitions_changed)
        # Not by `act`, after which a match that arrives is taken to have been asked for.
        self.run_worker(self._read_puzzle_note())

    async def _read_puzzle_note(self) -> None:
        with suppress(Refusal):
            note = puzzle_note(await self.session.puzzles.calendar())
            if note != self._puzzle_note and not self.gone:
                self._puzzle_note = note
                self.client.call(self.follow_change)

    def on_unmount(self) -> None:
        self._competitions.unlisten(self._competitions_changed)

    def _competitions_changed(self) -> None:
        self.client.call(self.follow_change)

    def on_screen_suspend(self) -> None:
        self._competitions.unlisten(self._competitions_changed)
        # On coming back, Enter must not choose whatever row has arrived in the list since.
        self.set_focus(self._ways)

    def _standing_line(self) -> Line:
        if self.session.backend.lobby_feed.draining:
            return [("The server restarts soon: no new matches.", ACCENT)]
        if self.session.player.is_new:
            fits = len(INVITATION) <= self.client.size.width - 2
            return [(INVITATION if fits else SHORT_INVITATION, DIM)]
        if not self.session.player.guest:
            return ""
        short = "Guest: an SSH key keeps your name."
        return [(short if self.has_class("-narrow") else KEY_BENEFITS, DIM)]

    def _ways_to_play(self) -> list[Item]:
        config = self._shown_config
        learnt = config.game.name in self.session.player.preferences.learnt
        planned = f"{count} open" if (count := len(self._competitions.value)) else ""
        unusual = config.variant.removeprefix(config.game.title).strip(" ()")
        return [
            Item([("Quick match", STRONG)], self._quick_match, detail=config.clock.label),
            Item("Play the computer", self.action_computer, "c"),
            Item("Play a friend", self.action_friend, "f"),
            Item("Daily puzzle", self.action_puzzle, "d", self._puzzle_note),
            Item("Competitions", self.action_competitions, "v", planned),
            Item("Enter a code", self.action_code, "e"),
            Item("Options, clock", self.action_options, "o", unusual),
            Item("Learn by playing", self.action_lesson, "g", "" if learnt else [("2 min", GOOD)]),
        ]

    def _places(self) -> list[Item]:
        return [
            Item("Talk", self.action_talk, "t"),
            Item("People", self.action_people, "m"),
            Item("Watch", self.action_watch, "w"),
            Item("Slow", self.action_slow, "s"),
            Item("Best", self.action_leaderboard, "b"),
            Item("Replays", self.action_history, "r"),
            Item("Profile", self.action_profile, "p"),
            Item("Account", self.action_account, "a"),
        ]

    def _main_items(self, width: int) -> list[Item]:
        items = self._ways_to_play()
        if self.has_class("-narrow", "-short"):
            items = [item for item in items if item.key not in _ONLY_IN_MENU_WHEN_NARROW]
        if not self.query_one(PlacesBar).display:
            items += self._places()
        if width < _ROOM_FOR_HINTS:
            return items
        return [item._replace(detail=item.detail or _HINTS.get(item.key, "")) for item in items]

    # What the keys do

    def _pick(self, config: MatchConfig) -> None:
        self.session_app.picked_config = config
        self.update_rows()

    def on_tab_strip_changed(self, event: TabStrip.Changed) -> None:
        self._pick(self.session.backend.match_config(self._games[event.index].name))

    def action_turn(self, step: int) -> None:
        self._tabs.step(step)

    def action_row(self, digit: str) -> None:
        if self._for_you is None or not self._for_you.choose_by_key(digit):
            self._here.choose_by_key(digit)

    def _quick_match(self) -> None:
        wait_for(self, self.session.lobby.seek(self.config))

    def action_computer(self) -> None:
        self.app.push_screen(ComputerForm(self, self.config))

    def action_friend(self) -> None:
        items = friend_items(self, self.config)
        self.app.push_screen(Menu("Play a friend", items, f"{self.config}."))

    def action_puzzle(self) -> None:
        self.app.push_screen(DailyScreen())

    def action_competitions(self) -> None:
        self.session_app.open_competitions()

    def action_code(self) -> None:
        ask_for_code(self)

    def action_options(self) -> None:
        def accept(config: MatchConfig) -> None:
            self._ways.highlighted = 0
            self._pick(config)

        self.app.push_screen(ConfigForm("Options and clock", self.config, accept))

    def action_lesson(self) -> None:
        self.session_app.show_alone(partial(LessonScreen, self.config.game.name))

    def action_talk(self) -> None:
        self.app.push_screen(TalkScreen())

    def action_people(self) -> None:
        self.app.push_screen(PeopleScreen(self.config))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "name" or not self.session.player.guest

    def action_clear_notices(self) -> None:
        notices = self.session.notices
        self.act(notices.mark_seen(notices.unseen))

    def action_name(self) -> None:
        welcome(self)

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
        ways = [item for item in self._ways_to_play() if item.key in _ONLY_IN_MENU_WHEN_NARROW]
        self.app.push_screen(Menu("Menu", [*self._places(), *ways, Item("Quit", self.close, "q")]))
