"""Today's times and the earlier days. No clock starts until the player opens a puzzle."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from textual import work
from textual.binding import Binding

from sshgame.backend.accounts.player import Player
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import PuzzleDay, PuzzleTime
from sshgame.durations import DAY
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Line
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.puzzle.screen import GAME_NAME, PuzzleScreen
from sshgame.tui.screens.tabs import TabbedPage, TablePane
from sshgame.tui.widgets.table import Cell, Column

_NO_TIMES = (
    "Find the one fleet that fits\nthe reports of a few salvos.\n\nNobody has a time yet today."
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


class _DaysPane(TablePane):
    BINDINGS = [
        Binding("enter", "play", "open", priority=True, tooltip="Open the puzzle"),
        Binding("h,l,tab,shift+tab", "screen.turn(1)", show=False),
        SHARE,
    ]

    async def read_days(self) -> Sequence[PuzzleDay]:
        """Today comes first."""
        left = DAY - self.session.backend.wall() % DAY
        self.page.timers.set("midnight", left, self.page.catch_up)
        days, streak = await self.session.use(Puzzles).calendar()
        if streak.longest:
            self.table.border_title = f"Daily streak {streak.days}, longest {streak.longest}"
        return days

    def action_share(self) -> None:
        share(self.page, "puzzle")


class _Today(_DaysPane):
    TITLE, KEY = "Today", "t"

    @work(exclusive=True)
    async def catch_up(self) -> None:
        today, *_ = await self.read_days()
        times = await self.session.use(Puzzles).times(today.day)
        self.table.show(_TIME_COLUMNS, list(map(_time_cells, times)), empty=_NO_TIMES)
        self.show_hint(_about_today(today, self.session.player))

    def choose_row(self, index: int) -> None:
        """A click must not start the player's time."""

    def action_play(self) -> None:
        self.app.push_screen(PuzzleScreen(None))


class _EarlierDays(_DaysPane):
    TITLE, KEY = "Earlier days", "e"

    @work(exclusive=True)
    async def catch_up(self) -> None:
        _, *days = await self.read_days()
        self.table.show(_DAY_COLUMNS, list(map(_day_cells, days)), keys=[each.day for each in days])
        self.show_hint("These are timed, but count for no list or streak.")

    def choose_row(self, index: int) -> None:
        self.action_play()

    def action_play(self) -> None:
        if isinstance(day := self.table.marked_key, date):
            self.app.push_screen(PuzzleScreen(day))


class DailyScreen(TabbedPage):
    BANNER, HELP_GAME = "Puzzle", GAME_NAME

    def __init__(self) -> None:
        super().__init__("Daily puzzle", [_Today, _EarlierDays], _Today.KEY)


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
