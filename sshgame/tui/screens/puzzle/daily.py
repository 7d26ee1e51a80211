"""Today's times and the earlier days. No clock starts until the player opens a puzzle."""

from collections.abc import Callable

from textual.binding import Binding

from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import PuzzleCalendar, PuzzleDay, PuzzleTime
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Line
from sshgame.tui.screens.base import BACK, Page
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.history.table import NEXT_TAB, PREVIOUS_TAB, Cell, Column, TablePage
from sshgame.tui.screens.puzzle.screen import GAME_NAME, PuzzleScreen
from sshgame.tui.widgets import StatusLine

_TODAY = 0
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


class DailyScreen(TablePage):
    TITLE = "Daily puzzle"
    BINDINGS = [
        Binding("enter", "play", "open", priority=True, tooltip="Open the puzzle"),
        NEXT_TAB,
        PREVIOUS_TAB,
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.tabs = ["Today", "Earlier days"]
        self._days: list[PuzzleDay] = []
        self._row = 0
        self._stale = False

    def reopener(self) -> Callable[[], Page]:
        return DailyScreen

    def on_screen_suspend(self) -> None:
        self._stale = True
        if self.tab != _TODAY:
            self._row = self.table.cursor_row

    def on_screen_resume(self) -> None:
        if self._stale:
            self._stale = False
            self.load_tab()

    def load_tab(self) -> None:
        puzzles = self.session.use(Puzzles)

        async def read() -> tuple[PuzzleCalendar, list[PuzzleTime]]:
            calendar = await puzzles.calendar()
            return calendar, await puzzles.times(calendar.days[0].day)

        self.act(read(), lambda found: self._show(*found))

    def _show(self, calendar: PuzzleCalendar, times: list[PuzzleTime]) -> None:
        self._days, streak = calendar.days, calendar.streak
        if streak.longest:
            self.sub_title = f"streak {streak.days}, longest {streak.longest}"
        if self.tab == _TODAY:
            self.show_rows(_TIME_COLUMNS, [_time_cells(row) for row in times], _NO_TIMES)
            advice = _about_today(calendar.days[0], guest=self.session.player.guest)
        else:
            rows = [_day_cells(day) for day in calendar.days[1:]]
            self.show_rows(_DAY_COLUMNS, rows, "", self._row)
            advice = [("These are timed, but count for no list or streak.", DIM)]
        self.query_one(StatusLine).show(advice)

    def on_data_table_row_selected(self) -> None:
        if self.tab != _TODAY:
            self.action_play()

    def action_play(self) -> None:
        day = None
        if self.tab != _TODAY:
            if self.acting or not self._days:
                return
            day = self._days[1 + self.table.cursor_row].day
        self.client.push_screen(PuzzleScreen(day))

    def action_help(self) -> None:
        open_help(self, GAME_NAME)


def _about_today(today: PuzzleDay, *, guest: bool) -> Line:
    if today.score is None:
        state = "Enter opens it, and starts your time."
    elif today.score.solved:
        state = f"You solved it in {today.score.time}. The next comes at midnight UTC."
    else:
        state = "Your time is running. Enter goes back to it."
    line = [(f"{today.day:%A}: {today.difficulty}. ", STRONG), (state, TEXT)]
    return [*line, (" Guests have no place in the list.", DIM)] if guest else line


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
