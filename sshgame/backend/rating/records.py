"""Each player's count of wins, draws and losses, rated or not."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.backend.rating.ratings import lock_results
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.queries import ratings
from sshgame.store.queries.matches import SeatRow


class WinLossRecord(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0


def update_records(tx: Transaction, game: str, seats: Sequence[SeatRow], outcome: Outcome) -> None:
    lock_results(tx, seats)
    against_computer = any(seat.computer for seat in seats)
    for seat in seats:
        if seat.player_id:
            row = ratings.RecordRow(
                player_id=seat.player_id,
                game=game,
                against_computer=int(against_computer),
                wins=int(outcome.winner == seat.seat),
                draws=int(outcome.winner is None),
                losses=int(outcome.winner == 1 - seat.seat),
            )
            ratings.add_to_record(tx, row)
