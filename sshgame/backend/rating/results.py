"""What the end of a match does to records, ratings, personal bests and conduct."""

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.rating.bests import update_bests
from sshgame.backend.rating.conduct import note_blame
from sshgame.backend.rating.ratings import update_ratings
from sshgame.backend.rating.records import update_records
from sshgame.games import Outcome
from sshgame.store import Transaction


@MATCH_ENDED.subscribe
def _count_result(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    header = snapshot.header
    if snapshot.match.counts_in_records:
        update_records(tx, header.game, snapshot.seats, outcome)
        if header.rated:
            snapshot = _rate_players(tx, txc, snapshot, outcome)
        update_bests(tx, header, snapshot.seats, outcome, snapshot.match.moves_made)
    note_blame(tx, txc, snapshot, outcome)
    return snapshot


def _rate_players(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    wall = txc.system_clock.wall(tx)
    changes = update_ratings(tx, snapshot.header.game, snapshot.seats, outcome, wall)
    for seat, (before, after) in changes.items():
        snapshot = snapshot.with_seat(
            seat,
            rating=before.rating,
            deviation=before.deviation,
            rating_change=after.rating - before.rating,
        )
    return snapshot
