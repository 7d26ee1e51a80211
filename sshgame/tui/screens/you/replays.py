"""Finished matches: one's own, everyone's public ones, or another player's."""

import math
from collections.abc import Sequence
from datetime import tzinfo
from functools import partial

from textual import work
from textual.binding import Binding

from sshgame.backend.core.codes import read_match_id
from sshgame.backend.history.history import PAGE_SIZE
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.dates import short_date
from sshgame.games import Reason
from sshgame.tui.drawing import BAD, DIM, GOOD, TEXT, Line
from sshgame.tui.screens.base import Prompt
from sshgame.tui.screens.review import ReplayScreen, ReviewScreen, load_study, open_study
from sshgame.tui.screens.tabs import TablePane, choices_title, lobby_tab
from sshgame.tui.widgets import Cell, Column
from sshgame.tui.widgets.players import versus, who

MOST_ROWS = 3 * PAGE_SIZE
"""The table is filled in one turn of the loop, so the newest rows make way for older ones."""

_LISTS = ("Yours", "Everyone's", "Bots'")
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


def _cells(match: MatchSummary, whose: int, zone: tzinfo) -> list[Cell]:
    common_cells: list[Cell] = [
        match.config.game.title,
        [(match.config.clock.label, DIM)],
        [(short_date(match.ended_at or 0, zone), DIM)],
    ]
    if whose != _OWN:
        return [partial(versus, match.players), *common_cells]
    return [_result(match), partial(who, match.opponent), _rating_change(match), *common_cells]


def _link(label: str, columns: Sequence[Column]) -> list[Cell]:
    return [[(label, DIM)] if column.stretches else "" for column in columns]


@lobby_tab
class ReplaysPane(TablePane):
    PAGE, TITLE, ORDER, KEY = "You", "Replays", 3, "r"
    SUMMARY = "Replays and reviews"
    BINDINGS = [
        Binding("enter", "choose", "replay", tooltip="Step through the match", priority=True),
        Binding("v", "review", "review", tooltip="How well the match was played"),
        Binding("w", "next_list", "whose", tooltip="Yours, everyone's, or the bots' matches"),
        Binding("i", "ask_for_id", "by id", tooltip="Open a match by its id"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._whose = _OWN
        self._before = math.inf
        self._wanted = PAGE_SIZE
        """The table holds this many of the matches that ended before that time."""
        self._matches: list[MatchSummary] = []

    @property
    def player_id(self) -> int | None:
        """Whose public matches it lists, in place of the reader's three lists."""
        return None

    async def _read(self) -> list[MatchSummary]:
        history, before, limit = self.session.history, self._before, self._wanted
        if self._whose == _OWN:
            return await history.finished_matches(self.player_id, before=before, limit=limit)
        return await history.recent(before=before, limit=limit, bots=self._whose == _BOTS)

    @work(exclusive=True)
    async def catch_up(self, cursor: int | None = None) -> None:
        self._matches = matches = await self._read()
        columns = _OWN_COLUMNS if self._whose == _OWN else _EVERYONES_COLUMNS
        rows = {each.id: _cells(each, self._whose, self.session.player.zone) for each in matches}
        if self._before != math.inf:
            rows = {"newest": _link("Newest…", columns), **rows}
        if len(matches) == self._wanted:
            rows["older"] = _link("Older…", columns)
        if self.player_id is None:
            self.table.border_title = choices_title(_LISTS, self._whose)
        empty = "No finished matches yet."
        self.table.show(columns, [*rows.values()], keys=[*rows], cursor=cursor, empty=empty)
        self._describe_current()

    def _read_older(self) -> None:
        shown = self._matches
        dropped = max(len(shown) + PAGE_SIZE - MOST_ROWS, 0)
        if dropped:
            self._before = shown[dropped - 1].ended_at or 0
        self._wanted = len(shown) - dropped + PAGE_SIZE
        self.catch_up(cursor=len(shown) - dropped + (self._before != math.inf))

    @property
    def _current(self) -> MatchSummary | None:
        return next((each for each in self._matches if each.id == self.table.marked_key), None)

    def _describe_current(self) -> None:
        line: Line = ""
        if (match := self._current) and match.outcome:
            names = [player.name for player in match.players]
            seat = match.seat if self.player_id is None else None
            told = match.config.game.describe_outcome(match.outcome, names, seat)
            line = [(f"{told} ", TEXT), (f"Id {match.id}", DIM)]
        self.show_hint(line)
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self._describe_current()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {"review": self._current, "next_list": not self.player_id}
        return bool(allowed.get(action, super().check_action(action, parameters)))

    def choose_row(self, index: int) -> None:
        if match := self._current:
            open_study(self.page, ReplayScreen, match.id, match.seat)
        elif index == 0:
            self.action_pick(self._whose)
        else:
            self._read_older()

    def action_review(self) -> None:
        if match := self._current:
            open_study(self.page, ReviewScreen, match.id, match.seat)

    def action_next_list(self) -> None:
        self.action_pick((self._whose + 1) % len(_LISTS))

    def action_pick(self, index: int) -> None:
        self._whose, self._before, self._wanted = index, math.inf, PAGE_SIZE
        self.catch_up(cursor=0)

    def action_ask_for_id(self) -> None:
        session, app = self.session, self.app
        prompt = Prompt(
            "Open a match",
            "The match's id:",
            lambda typed: load_study(session, read_match_id(typed)),
            lambda study: app.push_screen(ReplayScreen(study)),
            limit=40,
        )
        app.push_screen(prompt)
