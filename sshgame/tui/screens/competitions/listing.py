"""The player's own competitions and the public ones."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.widgets import OptionList

from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.competition.view import Competition, CompetitionState, CompetitionSummary
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, fit, width_of
from sshgame.tui.screens.base import BACK, Page, Prompt, SessionPage
from sshgame.tui.screens.base.timers import Timers
from sshgame.tui.screens.competitions.form import OrganiseForm
from sshgame.tui.screens.competitions.page import CompetitionScreen
from sshgame.tui.screens.competitions.words import short_when
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList

_NONE = (
    "No arena or league is planned.\n\nPress o to organise one, or e if you have been sent a code."
)


class CompetitionsScreen(SessionPage):
    TITLE = "Arenas and leagues"
    BINDINGS = [
        Binding("enter", "focused.select", "open", tooltip="Its standings", priority=True),
        Binding("o", "organise", "organise", tooltip="Organise an arena or a league"),
        Binding("e", "by_code", "code", tooltip="Open one by its code"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self._public = self.session.competitions.public
        self._listed: list[CompetitionSummary] = []
        self._list = FittedList(self._items).add_class("panel")
        self.timers = Timers(self.client)
        self._following = False

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Center():
            yield self._list
        yield StatusLine()
        yield KeyBar()

    def on_screen_resume(self) -> None:
        if not self._following:
            self._following = True
            self._public.listen(self._public_changed)
        self._load()

    def on_screen_suspend(self) -> None:
        self._stop_following()

    def on_unmount(self) -> None:
        self._stop_following()

    def _stop_following(self) -> None:
        self.timers.cancel_all()
        if self._following:
            self._following = False
            self._public.unlisten(self._public_changed)

    def _public_changed(self) -> None:
        self.client.call(self._load)

    def _load(self) -> None:
        self.act(self.session.competitions.listing(), self._loaded)

    def _loaded(self, listed: list[CompetitionSummary]) -> None:
        self._listed, self._list.empty = listed, _NONE
        self._show()

    def _show(self) -> None:
        if self not in self.client.screen_stack:
            return
        self._list.refill()
        self._show_terms()
        waits = [left % 60 or 60 for each in self._listed if (left := each.seconds_left())]
        if waits and self._following:
            self.timers.set("minutes", min(waits) + 0.05, self._show)

    def _items(self, width: int) -> list[Item]:
        return [self._item(summary, width) for summary in self._listed]

    def _item(self, summary: CompetitionSummary, width: int) -> Item:
        when, title = short_when(summary), summary.config.game.title
        details = [f"{title} {summary.format}, {summary.entrants} in, ", f"{summary.entrants} in, "]
        room = width - len(when) - 1
        kind = next((each for each in details if len(each) + width_of(summary.name) <= room), "")
        over = summary.state is CompetitionState.OVER
        running = summary.state is CompetitionState.RUNNING
        return Item(
            [(fit(summary.name, room), TEXT if over else STRONG)],
            partial(self.session_app.open_competition, summary.code),
            detail=[(kind, DIM), (when, ACCENT if running else DIM)],
        )

    def on_option_list_option_highlighted(self, _event: OptionList.OptionHighlighted) -> None:
        self._show_terms()

    def _show_terms(self) -> None:
        marked = self._listed[self._list.highlighted or 0 :][:1]
        terms = "".join(f"{summary.terms}. It {summary.when()}." for summary in marked)
        for status in self.query(StatusLine):
            status.show([(terms, DIM)])

    def reopener(self) -> Callable[[], Page]:
        return CompetitionsScreen

    def action_organise(self) -> None:
        if self.session.player.guest:
            self.refuse(f"Organising is for accounts. {KEY_BENEFITS}")
        else:
            self.client.push_screen(OrganiseForm(self.session, self._open))

    def action_by_code(self) -> None:
        find = self.session.competitions.find
        self.client.push_screen(Prompt("Enter a code", "The competition's code:", find, self._open))

    def _open(self, competition: Competition) -> None:
        self.client.push_screen(CompetitionScreen(competition.summary.code, competition))

    def action_help(self) -> None:
        open_help(self)
