"""Each player's wins, draws and losses, and all else that a result does to their standing."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.rating import queries
from sshgame.backend.rating.bests import update_bests
from sshgame.backend.rating.conduct import note_blame
from sshgame.backend.rating.ratings import lock_results, update_ratings
from sshgame.games import Outcome
from sshgame.store import Transaction


class WinLossRecord(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, outcome: Outcome, seat: int) -> "WinLossRecord":
        """Return the record of this one match."""
        winner = outcome.winner
        return cls(int(winner == seat), int(winner is None), int(winner == 1 - seat))


def update_records(tx: Transaction, game: str, seats: Sequence[SeatRow], outcome: Outcome) -> None:
    lock_results(tx, seats)
    level = next((seat.computer for seat in seats if seat.computer), None)
    for seat in seats:
        if seat.player_id:
            own, result = (seat.player_id, game), WinLossRecord.of(outcome, seat.seat)
            queries.add_to_record(tx, queries.RecordRow(*own, int(level is not None), *result))
            if level:
                queries.add_to_record(tx, queries.LevelRecordRow(*own, level, *result))


def inherit_records(tx: Transaction, heir_id: int, player_id: int) -> None:
    for records_of in (queries.records_of, queries.level_records_of):
        for record in records_of(tx, player_id):
            queries.add_to_record(tx, record._replace(player_id=heir_id))


@MATCH_ENDED.subscribe
def _count_result(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    header = snapshot.header
    if snapshot.match.counts_in_records:
        update_records(tx, header.game, snapshot.seats, outcome)
        if header.rated:
            snapshot = update_ratings(tx, snapshot, outcome, txc.system_clock.wall(tx))
        update_bests(tx, header, snapshot.seats, outcome, snapshot.match.moves_made)
    note_blame(tx, txc, snapshot, outcome)
    return snapshot
