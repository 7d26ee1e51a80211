"""The player's own competitions and the public ones."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Button, Static

from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.view import Competition, CompetitionState, CompetitionSummary
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT
from sshgame.tui.screens.base import BACK, Prompt, SessionPage
from sshgame.tui.screens.competitions.form import OrganiseForm
from sshgame.tui.screens.competitions.page import CompetitionScreen
from sshgame.tui.screens.competitions.words import FORMAT_NOTES, short_when
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.tabs import TabbedPage
from sshgame.tui.widgets import Cell, Column, KeyBar, StatusLine, Table, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner

_NONE = (
    "No arena or league is planned.\n\nPress o to organise one, or e if you have been sent a code."
)
_COLUMNS = [
    Column("Name", stretches=True),
    Column("Kind", drop_order=3),
    Column("Game", drop_order=2),
    Column("Clock", drop_order=4),
    Column("Players", "right", drop_order=1),
    Column("When"),
]


def _row(summary: CompetitionSummary) -> list[Cell]:
    running = summary.state is CompetitionState.RUNNING
    return [
        [(summary.name, DIM if summary.state is CompetitionState.OVER else STRONG)],
        summary.format.title(),
        summary.config.game.title,
        [(str(summary.config.clock), DIM)],
        str(summary.entrants),
        [(short_when(summary), ACCENT if running else DIM)],
    ]


class CompetitionsScreen(SessionPage):
    TITLE = "Arenas and leagues"
    VERTICAL_BREAKPOINTS = TabbedPage.VERTICAL_BREAKPOINTS
    BINDINGS = [
        Binding("enter", "open", "open", tooltip="Its standings", priority=True),
        Binding("o", "organise", "organise", tooltip="Organise an arena or a league"),
        Binding("e", "by_code", "code", tooltip="Open one by its code"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self.follow(self.session.use(Competitions).public, partial(self.client.call, self._load))
        self._listed: list[CompetitionSummary] = []
        self._table = Table()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner("Arenas")
        with Center(), Vertical():
            yield self._table
            yield Static(id="about", classes="panel")
            with HorizontalGroup():
                yield Button("Organise one", action="screen.organise", variant="primary")
                yield Button("Enter a code", action="screen.by_code")
        yield StatusLine()
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._load()

    def on_screen_suspend(self) -> None:
        self.timers.cancel_all()

    @work(exclusive=True)
    async def _load(self) -> None:
        self._listed = await self.session.use(Competitions).listing()
        self._show()

    def _show(self) -> None:
        codes = [summary.code for summary in self._listed]
        self._table.show(_COLUMNS, list(map(_row, self._listed)), keys=codes, empty=_NONE)
        self._show_terms()
        self.refresh_bindings()
        waits = [left % 60 or 60 for each in self._listed if (left := each.seconds_left())]
        if waits and self.is_active:
            self.timers.set("minutes", min(waits) + 0.05, self._show)

    @on(Table.OptionHighlighted)
    def _show_terms(self) -> None:
        """Of the marked one, or else what the two kinds are."""
        about = self.query_one("#about", Static)
        marked = next((s for s in self._listed if s.code == self._table.marked_key), None)
        about.border_title = Content(marked.name if marked else "Two kinds")
        if marked:
            by = f"By {marked.organiser}. " if marked.organiser else ""
            terms = (f"{by}{marked.terms}. It {marked.when(self.session.player.zone)}.", TEXT)
            about.update(to_content([terms, (f"\n{FORMAT_NOTES[marked.format]}", DIM)]))
        else:
            notes = FORMAT_NOTES.items()
            lines = [[(f"{kind.title()}: ", STRONG), (note, TEXT)] for kind, note in notes]
            about.update(to_content(*lines))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or (self.focused is self._table and bool(self._listed))

    @on(Table.OptionSelected)
    def action_open(self) -> None:
        self.session_app.open_competition(str(self._table.marked_key))

    def action_organise(self) -> None:
        if self.session.player.guest:
            self.notify(f"Organising is for accounts. {KEY_BENEFITS}", severity="error")
        else:
            self.client.push_screen(OrganiseForm(self.session, self._open))

    def action_by_code(self) -> None:
        find = self.session.use(Competitions).find
        self.client.push_screen(Prompt("Enter a code", "The competition's code:", find, self._open))

    def _open(self, competition: Competition) -> None:
        self.client.push_screen(CompetitionScreen(competition.summary.code, competition))

    def action_help(self) -> None:
        open_help(self)
