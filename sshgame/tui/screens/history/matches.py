"""Finished matches: one's own, everyone's public ones, or another player's."""

import math
from collections.abc import Sequence
from functools import partial

from textual.binding import Binding

from sshgame.backend.core.codes import read_match_id
from sshgame.backend.history.history import PAGE_SIZE
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.dates import short_date
from sshgame.games import Reason
from sshgame.tui.drawing import BAD, DIM, GOOD, TEXT, Line
from sshgame.tui.screens.base import BACK, Prompt
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.history.table import NEXT_TAB, PREVIOUS_TAB, Cell, Column, TablePage
from sshgame.tui.screens.review import ReplayScreen, load_study, open_replay, open_review
from sshgame.tui.widgets import StatusLine
from sshgame.tui.widgets.players import versus, who

MOST_ROWS = 3 * PAGE_SIZE
"""The table is filled in one turn of the loop, so the newest rows make way for older ones."""

_OWN, _EVERYONE, _BOTS = range(3)
_TERMS = (
    Column("Game"),
    Column("Clock", drop_order=3),
    Column("Date", drop_order=2),
)
_OWN_COLUMNS = (
    Column(""),
    Column("Opponent", stretches=True),
    Column("Rating", "right", drop_order=1),
    *_TERMS,
)
_EVERYONES_COLUMNS = (Column("Players", stretches=True), *_TERMS)


def _result(match: MatchSummary) -> Line:
    assert match.outcome
    if match.outcome.reason in (Reason.ABORTED, Reason.ABANDONED) and match.outcome.winner is None:
        return [("Void", DIM)]
    if match.outcome.winner is None:
        return [("Drew", TEXT)]
    return [("Won", GOOD)] if match.outcome.winner == match.seat else [("Lost", BAD)]


def _rating_change(match: MatchSummary) -> Line:
    change = match.players[match.seat or 0].rating_change
    return "" if change is None else [(f"{change:+}", GOOD if change >= 0 else BAD)]


def _cells(match: MatchSummary, tab: int) -> list[Cell]:
    common_cells: list[Cell] = [
        match.config.game.title,
        [(match.config.clock.label, DIM)],
        [(short_date(match.ended_at or 0), DIM)],
    ]
    if tab != _OWN:
        return [partial(versus, match.players), *common_cells]
    return [_result(match), partial(who, match.opponent), _rating_change(match), *common_cells]


def _link(label: str, columns: Sequence[Column]) -> list[Cell]:
    return [[(label, DIM)] if column.stretches else "" for column in columns]


class HistoryScreen(TablePage):
    BINDINGS = [
        Binding("enter", "select", "replay", tooltip="Step through the match"),
        Binding("v", "review", "review", tooltip="How well the match was played"),
        Binding("i", "ask_for_id", "by id", tooltip="Open a match by its id"),
        NEXT_TAB,
        PREVIOUS_TAB,
        HELP,
        BACK,
    ]

    def __init__(self, name: str | None = None) -> None:
        """With a name, that player's public matches."""
        super().__init__()
        self.tabs = () if name else ("Yours", "Everyone's", "Bots'")
        self.title = f"{name}'s matches" if name else "Replays"
        self._player_name = name
        self._rows: list[MatchSummary | None] = []
        """None is a link: to the newest matches if it is first, and else to older ones."""

    def load_tab(self) -> None:
        self._read(newer=[])

    def _read(self, newer: list[MatchSummary]) -> None:
        history = self.session.history
        before = (newer[-1].ended_at or 0) if newer else math.inf
        if self.tab != _OWN:
            reading = history.recent(before=before, bots=self.tab == _BOTS)
        else:
            reading = history.finished_matches(self._player_name, before=before)
        self.act(reading, partial(self._show, self.tab, newer))

    def _show(self, tab: int, newer: list[MatchSummary], older: list[MatchSummary]) -> None:
        if tab != self.tab:
            return
        columns = _OWN_COLUMNS if tab == _OWN else _EVERYONES_COLUMNS
        matches = (newer + older)[-MOST_ROWS:]
        newest_gone = len(newer + older) > MOST_ROWS or (newer and self._rows[0] is None)
        self._rows = list(matches)
        cells = [_cells(match, tab) for match in matches]
        if newest_gone:
            self._rows.insert(0, None)
            cells.insert(0, _link("Newest…", columns))
        cursor = len(cells) - len(older)
        if len(older) == PAGE_SIZE:
            self._rows.append(None)
            cells.append(_link("Older…", columns))
        self.show_rows(columns, cells, "No finished matches yet.", cursor)
        self._describe_current()

    @property
    def _current(self) -> MatchSummary | None:
        row = self.table.cursor_row
        return self._rows[row] if row < len(self._rows) else None

    def _describe_current(self) -> None:
        line: Line = ""
        if (match := self._current) and match.outcome:
            names = [player.name for player in match.players]
            seat = None if self._player_name else match.seat
            told = match.config.game.describe_outcome(match.outcome, names, seat)
            line = [(f"{told} ", TEXT), (f"Id {match.id}", DIM)]
        self.query_one(StatusLine).show(line)
        self.refresh_bindings()

    def on_data_table_row_highlighted(self) -> None:
        self._describe_current()

    def on_data_table_row_selected(self) -> None:
        if match := self._current:
            open_replay(self, match.id, match.seat)
        elif self.table.cursor_row == 0:
            self.load_tab()
        elif not self.acting:
            self._read(newer=[match for match in self._rows if match])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self._current is not None
        return super().check_action(action, parameters)

    def action_review(self) -> None:
        if match := self._current:
            open_review(self, match.id, match.seat)

    def action_ask_for_id(self) -> None:
        session, client = self.session, self.client
        prompt = Prompt(
            "Open a match",
            "The match's id:",
            lambda typed: load_study(session, read_match_id(typed)),
            lambda study: client.push_screen(ReplayScreen(study)),
            limit=40,
        )
        client.push_screen(prompt)
