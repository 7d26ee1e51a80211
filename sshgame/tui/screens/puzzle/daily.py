"""Today's times and the earlier days. No clock starts until the player opens a puzzle."""

from datetime import UTC, date, datetime, time, timedelta

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Tab, Tabs

from sshgame.backend.accounts.player import Player
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import PuzzleDay, PuzzleTime
from sshgame.backend.talk.talk import Talk
from sshgame.durations import DAY
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Line
from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.puzzle.screen import GAME_NAME, PuzzleScreen
from sshgame.tui.widgets import KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.table import Cell, Column, Table

_NO_TIMES = (
    "Find the one fleet that fits the reports of a few salvos.\nNobody has a time yet today."
)
_TIME_COLUMNS = (
    Column("#", "right"),
    Column("Player", stretches=True),
    Column("Added minutes", drop_order=1),
    Column("Time", "right"),
)
_DAY_COLUMNS = (
    Column("Day"),
    Column("Grade", stretches=True),
    Column("Added minutes", drop_order=1),
    Column("Your time", "right"),
)


class DailyScreen(SessionPage):
    TITLE = "Daily puzzle"
    BINDINGS = [
        Binding("enter", "play", "open", priority=True, tooltip="Open the puzzle"),
        Binding("right,l,tab", "turn", "today or earlier", key_display="←→", priority=True),
        Binding("left,h,shift+tab", "turn", show=False, priority=True),
        SHARE,
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tabs = Tabs(Tab("Today", id="today"), Tab("Earlier days", id="earlier"))
        self._tabs.can_focus = False
        self._table = Table()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield self._tabs
        with Vertical(id="days"):
            yield self._table
        yield StatusLine()
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._load()

    def on_tabs_tab_activated(self) -> None:
        self._load()

    @property
    def _shows_earlier_days(self) -> bool:
        return self._tabs.active == "earlier"

    @work(exclusive=True)
    async def _load(self) -> None:
        self.timers.set("midnight", DAY - self.session.use(Talk).feed.now % DAY, self._load)
        puzzles = self.session.use(Puzzles)
        (today, *earlier), streak = await puzzles.calendar()
        if self._shows_earlier_days:
            rows, days = [_day_cells(day) for day in earlier], [day.day for day in earlier]
            self._table.show(_DAY_COLUMNS, rows, keys=days)
            advice: Line = [("These are timed, but count for no list or streak.", DIM)]
        else:
            rows = [_time_cells(row) for row in await puzzles.times(today.day)]
            self._table.show(_TIME_COLUMNS, rows, cursor=0, empty=_NO_TIMES)
            advice = _about_today(today, self.session.player)
        if streak.longest:
            self.sub_title = f"streak {streak.days}, longest {streak.longest}"
        self.query_one(StatusLine).show(advice)

    def action_turn(self) -> None:
        self._tabs.action_next_tab()

    def on_option_list_option_selected(self) -> None:
        if self._shows_earlier_days:
            self.action_play()

    def action_play(self) -> None:
        if not self._shows_earlier_days:
            self.app.push_screen(PuzzleScreen(None))
        elif isinstance(day := self._table.marked_key, date):
            self.app.push_screen(PuzzleScreen(day))

    def action_share(self) -> None:
        share(self, "puzzle")

    def action_help(self) -> None:
        open_help(self, GAME_NAME)


def _about_today(today: PuzzleDay, player: Player) -> Line:
    if today.score is None:
        state = "Enter opens it, and starts your time."
    elif today.score.solved:
        midnight = datetime.combine(today.day + timedelta(days=1), time(), UTC)
        next_at = f"{midnight.astimezone(player.zone):%H:%M %Z}"
        state = f"You solved it in {today.score.time}. The next comes at {next_at}."
    else:
        state = "Your time is running. Enter goes back to it."
    line = [(f"{today.day:%A}: {today.difficulty}. ", STRONG), (state, TEXT)]
    return [*line, (" Guests have no place in the list.", DIM)] if player.guest else line


def _time_cells(row: PuzzleTime) -> list[Cell]:
    return [
        [(str(row.rank), ACCENT if row.rank == 1 else DIM)],
        [(row.label, GOOD), (" (you)", DIM)] if row.own else [(row.label, TEXT)],
        [(row.score.penalties, DIM)],
        [(row.score.time, STRONG)],
    ]


def _day_cells(day: PuzzleDay) -> list[Cell]:
    score, time = day.score, ("", DIM)
    if score:
        time = (score.time, GOOD if score.on_its_day else TEXT) if score.solved else ("begun", DIM)
    return [
        f"{day.day:%a} {day.day.day:2} {day.day:%b}",
        [(day.difficulty, DIM)],
        [(score.penalties if score else "", DIM)],
        [time],
    ]
