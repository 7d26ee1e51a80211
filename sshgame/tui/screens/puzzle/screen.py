"""Solving one day's puzzle."""

from collections.abc import Sequence
from datetime import date

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from sshgame.backend.puzzle.days import BEING_MADE
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import PuzzleTime, PuzzleView
from sshgame.durations import stopwatch
from sshgame.games import Salvo
from sshgame.games.puzzle.puzzle import SHIP_NAMES, as_move, unplaced
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Line, Span, spans_of
from sshgame.tui.games.base import TWO_COLUMNS
from sshgame.tui.screens.base import BACK, SessionPage, confirm
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.puzzle.board import PuzzleBoard
from sshgame.tui.screens.puzzle.sheet import PuzzleSheet
from sshgame.tui.widgets import Drawing, KeyBar, StatusLine, TitleBar, to_content

GAME_NAME = Salvo.name


class PuzzleScreen(SessionPage):
    """A narrow screen shows the board or the text beside it, and `y` changes between them."""

    TITLE = "Daily puzzle"
    AUTO_FOCUS = "PuzzleBoard"
    BINDINGS = [
        Binding("y,enter", "show_text(False)", "board", key_display="y"),
        Binding("enter", "hand_in", "hand in", tooltip="Hand in the four ships"),
        Binding("enter", "name_unplaced", show=False),
        Binding("up,k", "scroll_text(-1)", "scroll", key_display="↑↓"),
        Binding("down,j", "scroll_text(1)", show=False),
        Binding("pageup", "scroll_text(-8)", show=False, tooltip="Scroll the text"),
        Binding("pagedown", "scroll_text(8)", show=False, tooltip="Scroll the text"),
        HELP,
        BACK,
    ]

    def __init__(self, day: date | None) -> None:
        """None is today."""
        super().__init__()
        self._day = day
        self._view: PuzzleView | None = None
        self._board = PuzzleBoard(self._sheet_changed)
        self._ledger = Drawing(self._board.draw_ledger, id="ledger")

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield self._board
        yield self._ledger
        with VerticalScroll(id="side", classes="panel", can_focus=False):
            yield Static()
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self._open()

    @work
    async def _open(self) -> None:
        puzzles = self.session.use(Puzzles)
        if not await puzzles.is_made(self._day):
            self.query_one(StatusLine).show(BEING_MADE)
        self._show(await puzzles.open(self._day))

    def on_screen_resume(self) -> None:
        self._show_time()

    def _show_time(self) -> None:
        """Each second redraws only the title bar. A covered screen stops until it is resumed."""
        if (view := self._view) is None:
            return
        if view.score.solved:
            self.sub_title = f"solved in {view.score.time}"
        elif self.is_current:
            seconds = self.session.use(Puzzles).seconds_so_far(view)
            self.sub_title = stopwatch(seconds)
            self.timers.set("time", 1 - seconds % 1, self._show_time)

    @property
    def awaits_result(self) -> bool:
        """A match that begins during a puzzle was not asked for."""
        return False

    @property
    def _narrow(self) -> bool:
        return self.client.size.width < TWO_COLUMNS

    @property
    def _board_hidden(self) -> bool:
        return self.has_class("-text") and self._narrow

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        solving = self._view is not None and not self._view.score.solved
        match action:
            case "hand_in":
                return solving and not (self._board_hidden or unplaced(self._board.sheet.draft))
            case "hint" | "name_unplaced":
                return solving
            case "scroll_text" if parameters in ((-1,), (1,)):
                return self._board_hidden or not solving
            case "show_text":
                return self._narrow and bool(self._view) and parameters != (self._board_hidden,)
        return True

    def on_resize(self) -> None:
        self.action_show_text(self._board_hidden)

    def _show(self, view: PuzzleView) -> None:
        if self._view is None or view.score.solved:
            self._board.show(PuzzleSheet(view), solved=view.score.solved)
        self._view, self._day = view, view.day
        self._show_time()
        self.title = f"{view.day:%a} {view.day.day} {view.day:%b}: {view.difficulty}"
        self._show_side(())
        if view.score.solved:
            self.add_class("-solved")
            self._show_times(view.day)
        self._sheet_changed(edited=False)

    @work
    async def _show_times(self, day: date) -> None:
        self._show_side(await self.session.use(Puzzles).times(day))

    def _show_side(self, times: Sequence[PuzzleTime]) -> None:
        assert self._view is not None
        side = self.query_one("#side")
        side.border_title, text = side_text(self._view, times)
        side.query_one(Static).update(to_content(text))
        side.scroll_home(animate=False)

    def _sheet_changed(self, edited: bool) -> None:
        if edited and self._view:
            self.session.use(Puzzles).save_notes(self._view.day, self._board.sheet.notes)
        self._show_status()
        self._board.redraw()
        self._ledger.redraw()
        self.refresh_bindings()

    def _show_status(self) -> None:
        if (view := self._view) is None:
            return
        line = list(spans_of(_status(view, self._board.sheet)))
        if self._narrow and not (self._board_hidden or view.score.solved):
            # On a wider screen, the text beside the board says this.
            line = line or [("Tab lights a ship. Space tries one at the cursor.", TEXT)]
            line += [("\ny", ACCENT), (" hints" if view.hints else " how to play", DIM)]
        self.query_one(StatusLine).show(line)

    def action_hand_in(self) -> None:
        if not self.busy:
            self._hand_in()

    def action_name_unplaced(self) -> None:
        ship = unplaced(self._board.sheet.draft)[0]
        self.refuse(f"Place the {ship} first. Space tries a ship at the cursor.")

    @work
    async def _hand_in(self) -> None:
        move = as_move(self._board.sheet.draft)
        correct, view = await self.session.use(Puzzles).solve(move, self._day)
        self._show(view)
        if not (correct or view.score.solved):
            self.refuse("That is not the fleet. A minute is added.")

    def action_hint(self) -> None:
        question = "It explains the next step, and adds a minute to your time."
        self.app.push_screen(confirm("Take a hint?", question, "Yes, a hint", self._take_hint))

    @work
    async def _take_hint(self) -> None:
        view = await self.session.use(Puzzles).hint(self._day, self._board.sheet.draft)
        sheet, hint = self._board.sheet, view.hints[-1]
        sheet.ship, sheet.round, sheet.hinted = SHIP_NAMES[hint.ship], 0, hint.squares
        self._show(view)
        self.action_show_text(self._narrow)

    def action_show_text(self, shown: bool) -> None:
        self.set_class(shown, "-text")
        self.set_focus(None if shown else self._board)
        self._show_status()
        self.refresh_bindings()

    def action_close(self) -> None:
        if self._board_hidden:
            self.action_show_text(False)
        else:
            self.close()

    def action_scroll_text(self, rows: int) -> None:
        self.query_one("#side").scroll_relative(y=rows, animate=False)

    def action_help(self) -> None:
        open_help(self, GAME_NAME)


def _status(view: PuzzleView, sheet: PuzzleSheet) -> Line:
    if view.share_line:
        return sheet.summary() or [
            ("That is the fleet. ", GOOD),
            ("To share:\n", DIM),
            (view.share_line, STRONG),
        ]
    if not (unplaced(sheet.draft) or sheet.round):
        return [("All four are placed. Enter hands them in.", GOOD)]
    return sheet.summary()


_RULES = "A number is the round that fired there. The ledger has the rounds that hit each ship. "
_HOW_TO_PLAY: list[Span] = [
    ("Only one fleet fits the reports. ", STRONG),
    (f"{_RULES}Ships may touch.\n", TEXT),
    ("Tab", ACCENT),
    (" lights where a ship can lie.\n", TEXT),
    ("Space", ACCENT),
    (" tries each place in turn.\n", TEXT),
    ("Backspace", ACCENT),
    (" lifts a ship.\n", TEXT),
    ("Enter", ACCENT),
    (" hands in all four.\n", TEXT),
    ("A hint or a wrong answer adds a minute.", DIM),
]


def side_text(view: PuzzleView, times: Sequence[PuzzleTime]) -> tuple[str, list[Span]]:
    """Return a title, and the text under it."""
    if view.score.solved:
        return "Solved", _result(view, times)
    if not view.hints:
        return "How to play", _HOW_TO_PLAY
    spans: list[Span] = []
    for number, hint in reversed(list(enumerate(view.hints, 1))):
        spans += [(f"{number} ", ACCENT), (f"{hint.text}\n\n", DIM if spans else TEXT)]
    return "Hints", spans


def _result(view: PuzzleView, times: Sequence[PuzzleTime]) -> list[Span]:
    score = view.score
    spans = [(f"Solved in {score.time}", GOOD), (f", {score.penalties or 'no hints'}.\n", TEXT)]
    if view.is_current:
        spans.append((f"Streak {view.streak.days}, longest {view.streak.longest}.\n", TEXT))
    if not score.on_its_day:
        spans.append(("Only today's puzzle counts for the times and the streak.\n", DIM))
    if times:
        spans.append(("\nThe day's times\n", STRONG))
    for row in times:
        ink = GOOD if row.own else TEXT
        spans += [(f"{row.rank:2} ", DIM), (f"{row.score.time:>5} {row.label}\n", ink)]
    spans.append(("\nOne way to reason\n", STRONG))
    for number, hint in enumerate(view.hints, 1):
        spans += [(f"{number} ", ACCENT), (f"{hint.text}\n", DIM)]
    return spans
