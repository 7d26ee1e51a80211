"""How a result changes the players' ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.backend.rating.glicko import Rating, rate
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.queries import players, ratings
from sshgame.store.queries.matches import SeatRow


class RatingChange(NamedTuple):
    before: Rating
    after: Rating


def lock_results(tx: Transaction, seats: Sequence[SeatRow]) -> None:
    """Take the locks on these players' ratings and records."""
    # In the order of their ids, so that two matches ending together cannot deadlock.
    for player_id in sorted(seat.player_id for seat in seats if seat.player_id):
        tx.lock(f"rating {player_id}")


def current_rating(tx: Transaction, player_id: int | None, game: str) -> Rating | None:
    """None for computers and guests."""
    player = players.by_id(tx, player_id) if player_id else None
    if player is None or player.guest:
        return None
    row = ratings.of_player(tx, player.id).get(game)
    return Rating(row.rating, row.deviation, row.volatility) if row else Rating()


def update_ratings(
    tx: Transaction, game: str, seats: Sequence[SeatRow], outcome: Outcome
) -> dict[int, RatingChange]:
    """Store the new ratings, and return the change for each seat that has one."""
    lock_results(tx, seats)
    before = [current_rating(tx, seat.player_id, game) for seat in seats]
    changes = {}
    for seat in seats:
        own, opponent = before[seat.seat], before[1 - seat.seat]
        if seat.player_id and own and opponent:
            after = rate(own, [(opponent, _score(outcome, seat.seat))])
            last = ratings.of_player(tx, seat.player_id).get(game)
            row = ratings.RatingRow(
                player_id=seat.player_id,
                game=game,
                rating=after.rating,
                deviation=after.deviation,
                volatility=after.volatility,
                matches=last.matches + 1 if last else 1,
            )
            ratings.save(tx, row)
            changes[seat.seat] = RatingChange(own, after)
    return changes


def _score(outcome: Outcome, seat: int) -> float:
    if outcome.winner is None:
        return 0.5
    return 1.0 if outcome.winner == seat else 0.0
