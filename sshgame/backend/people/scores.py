"""Each player's score against each other player."""

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.people.queries import contacts
from sshgame.backend.rating.ratings import lock_results
from sshgame.games import Outcome
from sshgame.store import Transaction


@MATCH_ENDED.subscribe
def _add_to_scores(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Count the match both ways."""
    if not snapshot.match.counts_in_records:
        return
    seats, wall = snapshot.seats, txc.system_clock.wall(tx)
    lock_results(tx, seats)
    for own, other in (seats, seats[::-1]):
        if own.player_id and other.player_id:
            row = contacts.ScoreRow(
                own.player_id,
                other.player_id,
                wins=int(outcome.winner == own.seat),
                draws=int(outcome.winner is None),
                losses=int(outcome.winner == other.seat),
                played_at=wall,
            )
            contacts.add_to_score(tx, row)
