"""Personal bests: kept up as matches end, so that they outlast the matches."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from sshgame.backend.accounts.summary import is_provisional
from sshgame.backend.match.queries.matches import MatchRow, SeatRow
from sshgame.backend.rating import queries
from sshgame.backend.rating.ratings import lock_results
from sshgame.games import Outcome, Reason
from sshgame.store import Transaction


class BestRow(NamedTuple):
    player_id: int
    game: str
    kind: str
    options: str
    value: int


def bests_of(tx: Transaction, player_id: int) -> list[BestRow]:
    return tx.select(BestRow, "SELECT * FROM bests WHERE player_id = ?", player_id)


def save_best(tx: Transaction, row: BestRow) -> None:
    tx.save("bests", row, "player_id", "game", "kind", "options")


_NOT_WON_ON_THE_BOARD = (Reason.RESIGNED, Reason.TIME, Reason.ABANDONED)


class BestKind(StrEnum):
    """The values are stored."""

    HIGHEST_RATING = "highest_rating"
    BEST_WIN = "best_win"
    """The highest settled rating that they have beaten in a rated match."""
    LONGEST_RUN = "longest_run"
    """Wins in a row, against players."""
    CURRENT_RUN = "current_run"
    QUICKEST_WIN = "quickest_win"
    """In their own moves."""


def update_bests(
    tx: Transaction,
    header: MatchRow,
    seats: Sequence[SeatRow],
    outcome: Outcome,
    moves_made: Sequence[int],
) -> None:
    """For a match with a result, once its ratings are stored."""
    lock_results(tx, seats)
    for seat in seats:
        if seat.player_id:
            opponent, won = seats[1 - seat.seat], outcome.winner == seat.seat
            held = _held(tx, seat.player_id)
            found = list(_ratings_reached(tx, header, seat.player_id, opponent, won=won))
            if not opponent.computer:
                run = BestRow(seat.player_id, header.game, BestKind.CURRENT_RUN.value, "", 0)
                run = run._replace(value=held.get(run[1:4], 0) + 1 if won else 0)
                if run.value != held.get(run[1:4], 0):
                    save_best(tx, run)
                found.append((BestKind.LONGEST_RUN, "", run.value))
            if won and outcome.reason not in _NOT_WON_ON_THE_BOARD:
                found.append((BestKind.QUICKEST_WIN, header.options, moves_made[seat.seat]))
            for kind, options, value in found:
                row = BestRow(seat.player_id, header.game, kind.value, options, value)
                _keep_if_better(tx, row, held)


def _ratings_reached(
    tx: Transaction, header: MatchRow, player_id: int, opponent: SeatRow, *, won: bool
) -> Iterator[tuple[BestKind, str, int]]:
    if not header.rated:
        return
    own = queries.ratings_of(tx, player_id).get(header.game)
    if own and not is_provisional(own.deviation):
        yield BestKind.HIGHEST_RATING, "", round(own.rating)
    if won and opponent.rating and not is_provisional(opponent.deviation):
        yield BestKind.BEST_WIN, "", round(opponent.rating)


def inherit_bests(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Those that do not rest on the rating, which is lost."""
    held = _held(tx, heir_id)
    for row in bests_of(tx, player_id):
        if row.kind in (BestKind.LONGEST_RUN, BestKind.QUICKEST_WIN):
            _keep_if_better(tx, row._replace(player_id=heir_id), held)


def _held(tx: Transaction, player_id: int) -> dict[tuple[str, str, str], int]:
    return {(row.game, row.kind, row.options): row.value for row in bests_of(tx, player_id)}


def _keep_if_better(tx: Transaction, row: BestRow, held: dict[tuple[str, str, str], int]) -> None:
    best = held.get((row.game, row.kind, row.options))
    if row.kind == BestKind.QUICKEST_WIN:
        better = best is None or row.value < best
    else:
        better = row.value > (best or 0)
    if better:
        save_best(tx, row)
