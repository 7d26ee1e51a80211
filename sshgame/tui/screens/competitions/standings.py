"""A competition's standings, a league's cross-table, and the podium."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from textual.containers import HorizontalGroup
from textual.widgets import Static

from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    EntrantStatus,
    Pairing,
    Standing,
)
from sshgame.tui.drawing import ACCENT, BAD, DIM, GOOD, STRONG, TEXT, Line, Span, ink
from sshgame.tui.widgets import Cell, Column, Table, to_content
from sshgame.tui.widgets.players import who
from sshgame.words import count, ordinal

_RESULT_WIDTH = 3
"""The columns that one opponent takes in the cross-table."""
_BESIDE_THE_RESULTS = 22
"""The columns that the cross-table keeps for a number, a name and the points."""
_PODIUM_NAME_WIDTH = 20
_TIE_BREAK_TITLES = {"performance": "Perf", "head_to_head": "Tied", "sonneborn_berger": "SB"}
_RESULT_INKS = (ink("ember", "wreck"), ink("dark", "shot"), ink("dark", "lit", bold=True))
_KEY = "2 won, 1 drawn, 0 lost, * in play"
_LATEST_SHOWN = 8
_PLAYER = Column("Player", stretches=True)
_POINTS = Column("Pts", "right")


def _name(row: Standing, own: bool, width: int) -> Line:
    (name, _), kind = who(row.player, width, rating=False)
    you = " (you)" if own and len(row.player.label) + len(" (you)") <= width else ""
    return [(name, GOOD if own else TEXT), kind, (you, DIM)]


def _points(points: int) -> Span:
    return str(points), BAD if not points else ACCENT if points > 2 else TEXT


def _state(competition: Competition, row: Standing, playing: set[int]) -> Line:
    if competition.summary.state is CompetitionState.OVER and row.status is EntrantStatus.PAUSED:
        return ""
    if row.number in playing:
        return [("playing", GOOD)]
    return "" if row.status is EntrantStatus.ACTIVE else [(row.status.value, DIM)]


def _standings(competition: Competition, player_id: int) -> tuple[list[Column], list[list[Cell]]]:
    arena = competition.summary.format is CompetitionFormat.ARENA
    running = competition.summary.state is CompetitionState.RUNNING
    live = not competition.summary.config.clock.slow
    playing = {number for pairing in competition.in_play for number in pairing.entrants if live}
    columns = [
        Column("#", "right"),
        _PLAYER,
        Column("", drop_order=1),
        Column("Latest", drop_order=3),
        Column("W-D-L", "right", drop_order=2),
        *(Column(_TIE_BREAK_TITLES[n], "right", drop_order=4) for n in competition.tie_break_names),
        _POINTS,
    ]
    rows: list[list[Cell]] = []
    for row in competition.standings:
        begun = competition.standings[0].played or row.played or row.placed
        ranked = begun and not competition.earned_no_place(row)
        results = map(_points, row.recent[-_LATEST_SHOWN:] if arena else ())
        latest = [(f"{text} ", ink) for text, ink in results]
        rows.append(
            [
                [(str(row.place), DIM)] if ranked else "",
                partial(_name, row, row.player.player_id == player_id),
                _state(competition, row, playing),
                latest,
                [(f"{row.wins}-{row.draws}-{row.losses}", DIM)] if row.played else "",
                *([(f"{each:g}", DIM)] if row.played else "" for each in row.tie_breaks),
                [("x2 " * (row.doubled and running), ACCENT), (str(row.points), STRONG)]
                if competition.summary.state is not CompetitionState.OPEN
                else "",
            ]
        )
    return columns, rows


def _result(row: Standing, other: Standing, pairing: Pairing | None) -> Span:
    if row is other:
        return " ╲ ", DIM
    if pairing and pairing.void:
        return " - ", DIM
    if pairing and (points := pairing.points_of(row.number)) is not None:
        return f" {points} ", _RESULT_INKS[points]
    return (" * ", GOOD) if pairing and pairing.in_play else (" ∙ ", DIM)


def _cross_table(
    competition: Competition, opponents: range, player_id: int
) -> tuple[list[Column], list[list[Cell]]]:
    """`opponents` counts through the standings, and a column is headed by its row's number."""
    everyone, pairings = competition.standings, competition.cross_table()
    heading = "".join(str(index + 1).center(_RESULT_WIDTH) for index in opponents)
    rows: list[list[Cell]] = [
        [
            [(str(at + 1), DIM)],
            partial(_name, everyone[at], everyone[at].player.player_id == player_id),
            [_result(everyone[at], everyone[other], pairings[at][other]) for other in opponents],
            [(str(everyone[at].points), STRONG)],
        ]
        for at in range(len(everyone))
    ]
    return [Column("#", "right"), _PLAYER, Column(heading), _POINTS], rows


class Standings(Table):
    """The cursor begins on the player, and stays on its entrant as they move up and down."""

    def __init__(self, player_id: int) -> None:
        super().__init__()
        self.has_cross_table = False
        self._player_id = player_id
        self._competition: Competition | None = None
        self._cursor_placed = False
        self._part = 0
        """0 for the standings, and then each part of the cross-table."""

    @property
    def marked(self) -> Standing | None:
        everyone = self._competition.standings if self._competition else ()
        key = self.marked_key
        return next((row for row in everyone if row.number == key), None)

    def follow(self, competition: Competition) -> None:
        self._competition = competition
        league = competition.summary.format is CompetitionFormat.LEAGUE
        self.has_cross_table = league and bool(competition.pairings)
        self.turn(0)

    def on_resize(self) -> None:
        if self._part:
            self.turn(0)

    def turn(self, step: int) -> None:
        """Show the next or the last part."""
        if (competition := self._competition) is None:
            return
        everyone = competition.standings
        in_sight = max((self.size.width - _BESIDE_THE_RESULTS) // _RESULT_WIDTH, 1)
        parts = 1 + (ceil(len(everyone) / in_sight) if self.has_cross_table else 0)
        self._part = (self._part + step) % parts
        if self._part:
            opponents = range(len(everyone))[(self._part - 1) * in_sight :][:in_sight]
            title, table = "Cross-table", _cross_table(competition, opponents, self._player_id)
        else:
            is_open = competition.summary.state is CompetitionState.OPEN
            title = "Entrants" if is_open else "Standings"
            table = _standings(competition, self._player_id)
        if title != self.border_title:
            self.border_title, self.border_subtitle = title, _KEY if self._part else None
        cursor = None
        if not self._cursor_placed and (own := competition.standing_of(self._player_id)):
            cursor, self._cursor_placed = everyone.index(own), True
        keys = [row.number for row in everyone]
        self.show(*table, keys=keys, cursor=cursor, empty="Nobody has entered.")


def podium(rows: Sequence[Standing], width: int) -> HorizontalGroup:
    """The winner stands in the middle. Those who share a place stand equally high."""
    steps = []
    for row in (*rows[1:2], *rows[:1], *rows[2:3]):
        first = row.place == 1
        (name, _), kind = who(row.player, min(width // 3 - 2, _PODIUM_NAME_WIDTH), rating=False)
        points = (f"\n{count(row.points, 'point')}", DIM)
        step = Static(to_content([(name, ACCENT if first else STRONG), kind, points]))
        step.border_title = f"★ {ordinal(1)} ★" if first else ordinal(row.place)
        steps.append(step.add_class("panel", f"place-{row.place}"))
    return HorizontalGroup(*steps, classes="podium")
