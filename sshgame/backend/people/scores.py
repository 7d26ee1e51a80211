"""Each player's score against each other player."""

from collections.abc import Sequence

from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.people.queries import contacts
from sshgame.games import Outcome
from sshgame.store import Transaction


def add_to_scores(tx: Transaction, seats: Sequence[SeatRow], outcome: Outcome, wall: float) -> None:
    """Count the match both ways. The caller holds the locks on both players' results."""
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
