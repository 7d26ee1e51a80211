"""Each player's count of wins, draws and losses, rated or not."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.rating import queries
from sshgame.backend.rating.ratings import lock_results
from sshgame.games import Outcome
from sshgame.store import Transaction


class WinLossRecord(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0


def update_records(tx: Transaction, game: str, seats: Sequence[SeatRow], outcome: Outcome) -> None:
    lock_results(tx, seats)
    level = next((seat.computer for seat in seats if seat.computer), None)
    for seat in seats:
        if seat.player_id:
            row = queries.RecordRow(
                player_id=seat.player_id,
                game=game,
                against_computer=int(level is not None),
                wins=int(outcome.winner == seat.seat),
                draws=int(outcome.winner is None),
                losses=int(outcome.winner == 1 - seat.seat),
            )
            queries.add_to_record(tx, row)
            if level:
                against_level = queries.LevelRecordRow(
                    seat.player_id, game, level, row.wins, row.draws, row.losses
                )
                queries.add_to_level_record(tx, against_level)


def inherit_records(tx: Transaction, heir_id: int, player_id: int) -> None:
    for record in queries.records_of(tx, player_id):
        queries.add_to_record(tx, record._replace(player_id=heir_id))
    for against_level in queries.level_records_of(tx, player_id):
        queries.add_to_level_record(tx, against_level._replace(player_id=heir_id))
