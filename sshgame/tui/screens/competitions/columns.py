"""What the standings and a league's cross-table show of each entrant."""

from collections.abc import Sequence
from functools import partial

from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    EntrantStatus,
    Pairing,
    Standing,
)
from sshgame.tui.drawing import ACCENT, BAD, DIM, GOOD, STRONG, TEXT, Line, Span
from sshgame.tui.screens.history.table import Cell, Column
from sshgame.tui.widgets.players import who

RESULT_WIDTH = 3
"""The columns that one opponent takes in the cross-table."""
_TIE_BREAK_TITLES = {"performance": "Perf", "head_to_head": "Tied", "sonneborn_berger": "SB"}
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


def standings(
    competition: Competition, shown: Sequence[Standing], player_id: int
) -> tuple[list[Column], list[list[Cell]]]:
    """Return the columns, and the cells of the rows that are in sight."""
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
    for row in shown:
        results = map(_points, row.recent[-_LATEST_SHOWN:] if arena else ())
        latest = [(f"{text} ", ink) for text, ink in results]
        rows.append(
            [
                [(str(row.place), DIM)] if competition.standings[0].played or row.played else "",
                partial(_name, row, row.player.player_id == player_id),
                _state(competition, row, playing),
                latest,
                [(f"{row.wins}-{row.draws}-{row.losses}", DIM)] if row.played else "",
                *([(f"{each:g}", DIM)] if row.played else "" for each in row.tie_breaks),
                [("x2 " * (row.doubled and running), ACCENT), (str(row.points), STRONG)],
            ]
        )
    return columns, rows


def _result(row: Standing, other: Standing, pairing: Pairing | None) -> Span:
    text, ink = "∙", DIM
    if row is other:
        text = "╲"
    elif pairing and pairing.void:
        text = "-"
    elif pairing and (points := pairing.points_of(row.number)) is not None:
        text, ink = _points(points)
    elif pairing and pairing.in_play:
        text, ink = "*", GOOD
    return text.rjust(RESULT_WIDTH), ink


def cross_table(
    competition: Competition, shown: range, opponents: range, player_id: int
) -> tuple[list[Column], list[list[Cell]]]:
    """Both ranges count through the standings, and a column is headed by its row's number."""
    everyone, pairings = competition.standings, competition.cross_table()
    heading = "".join(str(index + 1).rjust(RESULT_WIDTH) for index in opponents)
    rows: list[list[Cell]] = [
        [
            [(str(at + 1), DIM)],
            partial(_name, everyone[at], everyone[at].player.player_id == player_id),
            [_result(everyone[at], everyone[other], pairings[at][other]) for other in opponents],
            [(str(everyone[at].points), STRONG)],
        ]
        for at in shown
    ]
    return [Column("#", "right"), _PLAYER, Column(heading), _POINTS], rows
