"""The first screen. Enter alone starts the likeliest quick match."""

import time
from functools import partial
from itertools import groupby

import msgspec
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static
from textual.worker import Worker

from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.hooks import import_all
from sshgame.backend.people.people import People
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import PuzzleCalendar
from sshgame.durations import DAY
from sshgame.games import AnyGame
from sshgame.text import sanitize
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, Line
from sshgame.tui.screens.base import Menu
from sshgame.tui.screens.base.feed_page import FeedPage
from sshgame.tui.screens.competitions import CompetitionsScreen
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.lobby.activity import ActivityList
from sshgame.tui.screens.lobby.widgets import GamePicker, Lists, TalkPreview, latest_talk
from sshgame.tui.screens.match import LessonScreen
from sshgame.tui.screens.play import (
    Against,
    ask_for_code,
    chosen_config,
    open_match_form,
    rows,
    wait_for,
)
from sshgame.tui.screens.puzzle import DailyScreen
from sshgame.tui.screens.tabs import LOBBY_TABS, open_tab
from sshgame.tui.screens.you.account import ask_for_name, welcome
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner

import_all("sshgame.tui.screens.people")
import_all("sshgame.tui.screens.you")
_FIRST_TABS = [next(tabs) for _, tabs in groupby(LOBBY_TABS, lambda tab: tab.PAGE)]

_HINTS = {
    "c": "five levels",
    "f": "by code or name",
    "d": "find the fleet",
    "v": "or organise one",
    "m": "talk, watch, leaderboard",
    "p": "profile, replays, account",
}
"""What a wide list adds to the row that has each key."""
_ROOM_FOR_HINTS = 35
_ROOM_FOR_SENTENCES = 72
_ROOM_FOR_TALK = 120
_DIGIT_HELP = "Choose a row of For you, or of Here"


def _puzzle_note(calendar: PuzzleCalendar) -> str:
    score = calendar.days[0].score
    if score and score.solved:
        return f"solved in {score.time}"
    return f"streak {calendar.streak.days}" if calendar.streak.days else ""


class LobbyScreen(FeedPage):
    AUTO_FOCUS = "#ways"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-medium"), (120, "-wide"), (170, "-very-wide")]
    BINDINGS = [
        *(
            Binding(
                tab.KEY,
                f"open_tab({tab.KEY!r})",
                tab.PAGE.lower(),
                show=tab in _FIRST_TABS,
                tooltip=tab.SUMMARY,
            )
            for tab in LOBBY_TABS
        ),
        Binding("left,h", "turn(-1)", key_display="←→", tooltip="Pick a game", priority=True),
        Binding("right,l", "turn(1)", show=False, priority=True),
        Binding("c", "form('COMPUTER')", show=False, tooltip="Play the computer"),
        Binding("f", "form('ROOM')", show=False, tooltip="Play a friend"),
        Binding("o", "form('ANYONE')", show=False, tooltip="A quick match with other options"),
        Binding("d", "puzzle", show=False, tooltip="The daily puzzle"),
        Binding("v", "competitions", show=False, tooltip="Arenas and leagues"),
        Binding("g", "lesson", show=False, tooltip="A guided match"),
        Binding("e", "code", "use a code", tooltip="Enter a code"),
        Binding("n", "name", show=False, tooltip="Choose your name"),
        Binding("x", "clear_notices", show=False, tooltip="Clear the notices in For you"),
        *(
            Binding(digit, f"row('{digit}')", show=False, key_display="1-9", tooltip=_DIGIT_HELP)
            for digit in "123456789"
        ),
        Binding("question_mark", "help", "rules", tooltip="The rules, and these keys"),
        Binding("escape", "menu", show=False, tooltip="A menu of every page"),
        Binding("q", "close", "quit", tooltip="Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title = sanitize(self.session.settings.name)
        self._competitions = self.session.use(Competitions).public
        self.follow(self._competitions, partial(self.client.call, self.follow_change))
        self.disable_messages(Worker.StateChanged)
        self._config = chosen_config(self)
        self._config_doubtful_until = 0.0
        self._draining = False
        self._puzzle_note = ""
        self._picker = GamePicker(self.session.backend.games, self._pick)
        self._ways = rows.LiveList(self._rows, id="ways")
        self._ways.border_title = "Play"
        self._activity = ActivityList(self)
        self._talk: TalkPreview | None = None
        self._status = StatusLine(self._standing_line())
        self.set_class(bool(latest_talk(self.session)), "-talking", update=False)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        if greeting := sanitize(self.session.settings.greeting):
            yield Static(to_content(greeting), id="greeting")
        yield self._picker
        yield Lists(self._ways, self._activity, id="lists")
        yield self._status
        yield KeyBar()

    # What is shown

    def heading(self) -> str:
        player, count = self.session.player, self.session.use(People).count
        name = f"{player.name}, invisible" if player.preferences.invisible else player.name
        return f"{count} here   {name}" if count > 1 else name

    def out_of_date(self) -> bool:
        return (
            latest_talk(self.session) != (self._talk.lines if self._talk else [])
            or self._activity.out_of_date()
            or chosen_config(self) != self._config
            or self.feed.draining != self._draining
        )

    def catch_up(self) -> None:
        earlier, self._config = self._config, chosen_config(self)
        if self._config != earlier and not self.session_app.picked_config:
            self._config_doubtful_until = time.monotonic() + rows.REACTION_SECONDS
        self._picker.game = self._config.game
        self._ways.refill()
        self._activity.refill()
        if self._activity.has_focus and not self._activity.items:
            self.set_focus(self._ways)
        self._show_talk()
        self._draining = self.feed.draining
        self._status.show(self._standing_line())

    def _show_talk(self) -> None:
        """Its preview is mounted only once it has a place on the screen."""
        lines = latest_talk(self.session)
        # It never changes back, or the screen would jump twice.
        if lines:
            self.add_class("-talking")
        if not self._talk and (lines or self.client.size.width >= _ROOM_FOR_TALK):
            self._talk = TalkPreview(self.session)
            self.query_one(Lists).mount(self._talk)
        if self._talk:
            self._talk.lines = lines

    def on_resize(self) -> None:
        self._show_talk()
        self._status.show(self._standing_line())

    def on_screen_resume(self) -> None:
        self._begin_day()
        if self.session_app.back_from_match:
            self.session_app.back_from_match = False
            self._ask_for_name_once()

    def on_screen_suspend(self) -> None:
        self.timers.cancel_all()
        # On coming back, Enter must not choose whatever row has arrived in the list since.
        self.set_focus(self._ways)

    @work(exclusive=True, group="day")
    async def _begin_day(self) -> None:
        """Show today's puzzle and dates, and do so again at midnight."""
        left = DAY - self.session.backend.wall() % DAY
        self.timers.set("midnight", left, self._begin_day)
        try:
            self._puzzle_note = _puzzle_note(await self.session.use(Puzzles).calendar())
        except Refusal:
            # The player asked for nothing, so they are told of no failure.
            self._puzzle_note = ""
        self.follow_change()

    @work(group="name")
    async def _ask_for_name_once(self) -> None:
        session = self.session
        if session.player.guest or session.player.preferences.name_chosen:
            return
        if await session.history.finished_matches(limit=1) and self.is_active:
            self.client.guard_input()
            welcome(self)
            asked = msgspec.structs.replace(session.player.preferences, name_chosen=True)
            await session.account.set_preferences(asked)

    def _standing_line(self) -> Line:
        narrow = self.client.size.width < _ROOM_FOR_SENTENCES
        if self.feed.draining:
            return [("The server restarts soon: no new matches.", ACCENT)]
        if self.session.player.guest:
            return [("Guest: an SSH key keeps your name." if narrow else KEY_BENEFITS, DIM)]
        if self.session.player.is_new:
            action = "." if narrow else " to link this key, or to choose a name."
            return [("Played here before? Press ", DIM), ("n", ACCENT), (action, DIM)]
        return ""

    def _rows(self, width: int) -> rows.Rows:
        config = self._config
        learnt = config.game.name in self.session.player.preferences.learnt
        planned = f"{count} open" if (count := len(self._competitions.value)) else ""
        terms = config.clock.label
        if config.variant != config.game.title:
            preset = config.game.preset_of(config.options)
            terms = f"{preset.title if preset else 'Custom'} {config.clock}"
        items = [
            Item([("Quick match", STRONG)], self._quick_match, detail=terms),
            Item("Play the computer", partial(self.action_form, "COMPUTER"), "c"),
            Item("Play a friend", partial(self.action_form, "ROOM"), "f"),
            Item("Daily puzzle", self.action_puzzle, "d", self._puzzle_note),
            Item("Arenas and leagues", self.action_competitions, "v", planned),
            Item("Learn by playing", self.action_lesson, "g", "" if learnt else [("2 min", GOOD)]),
        ]
        if self.has_class("-tall") and not self.has_class("-narrow"):
            items += [
                Item(tab.PAGE, partial(open_tab, self.app, tab.KEY), tab.KEY) for tab in _FIRST_TABS
            ]
        hints = _HINTS if width >= _ROOM_FOR_HINTS else {}
        return {
            item.key: item._replace(detail=item.detail or hints.get(item.key, "")) for item in items
        }

    # What the keys do

    def _pick(self, game: AnyGame) -> None:
        self.session_app.picked_config = self.session.backend.match_config(game.name)
        self._config_doubtful_until = 0.0
        self.catch_up()

    def action_turn(self, step: int) -> None:
        self._pick(self._picker.beside(step))

    def action_row(self, digit: str) -> None:
        self._activity.choose_by_key(digit)

    def _quick_match(self) -> None:
        if time.monotonic() < self._config_doubtful_until:
            self.notify(rows.JUST_CHANGED, severity="warning")
        else:
            wait_for(self, self.session.lobby.seek(self._config))

    def action_form(self, against: str) -> None:
        open_match_form(self, Against[against], self._config)

    def action_open_tab(self, key: str) -> None:
        open_tab(self.app, key)

    def action_puzzle(self) -> None:
        self.app.push_screen(DailyScreen())

    def action_competitions(self) -> None:
        self.app.push_screen(CompetitionsScreen())

    def action_code(self) -> None:
        ask_for_code(self)

    def action_lesson(self) -> None:
        self.session_app.show_alone(partial(LessonScreen, self._config.game.name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "name" or not self.session.player.guest

    def action_name(self) -> None:
        if self.session.player.is_new:
            welcome(self)
        else:
            ask_for_name(self)

    def action_clear_notices(self) -> None:
        self.run_worker(self.session.notices.mark_seen(self.session.notices.unseen))

    def action_help(self) -> None:
        open_help(self, self._config.game.name)

    def action_menu(self) -> None:
        roomy = not self.has_class("-narrow")
        items = [
            *(
                Item(tab.TITLE, partial(open_tab, self.app, tab.KEY), tab.KEY, tab.SUMMARY * roomy)
                for tab in LOBBY_TABS
            ),
            Item("Options and clock", partial(self.action_form, "ANYONE"), "o"),
            Item("Enter a code", self.action_code, "e"),
            Item("Quit", self.close, "q"),
        ]
        self.app.push_screen(Menu("Menu", items))
