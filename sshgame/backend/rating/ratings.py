"""How a result changes the players' ratings."""

from collections.abc import Sequence

from sshgame.ai.levels import level_rating
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.hooks import NEW_SEAT
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.rating import queries
from sshgame.backend.rating.glicko import MIN_DEVIATION, Rating, after_idling, rate
from sshgame.backend.rating.queries import RatingRow
from sshgame.games import Outcome
from sshgame.store import Transaction

BOT_FOR_MATCHES = 20
"""A rating is a bot's while a program has played any of this many latest rated matches."""


def lock_results(tx: Transaction, seats: Sequence[SeatRow]) -> None:
    """Take the locks on these players' ratings and records."""
    # In the order of their ids, so that two matches ending together cannot deadlock.
    for player_id in sorted(seat.player_id for seat in seats if seat.player_id):
        tx.lock(f"rating {player_id}")


def rating_at(row: RatingRow, wall: float) -> Rating:
    """Return a stored rating, with the deviation that it has grown to."""
    stored = Rating(row.rating, row.deviation, row.volatility)
    return after_idling(stored, max(0.0, wall - row.rated_at))


def current_rating(tx: Transaction, player_id: int | None, game: str, wall: float) -> Rating | None:
    """None for computers and guests."""
    player = players.by_id(tx, player_id) if player_id else None
    if player is None or player.guest:
        return None
    row = queries.ratings_of(tx, player.id).get(game)
    return rating_at(row, wall) if row else Rating()


@NEW_SEAT.subscribe
def _with_rating(tx: Transaction, txc: TransactionContext, game: str, seat: SeatRow) -> SeatRow:
    rating = current_rating(tx, seat.player_id, game, txc.system_clock.wall(tx))
    return seat._replace(rating=rating.rating, deviation=rating.deviation) if rating else seat


def update_ratings(tx: Transaction, snapshot: Snapshot, outcome: Outcome, wall: float) -> Snapshot:
    """Store the new ratings, and return the match with each seat's change."""
    game, seats = snapshot.header.game, snapshot.seats
    lock_results(tx, seats)
    before = [
        Rating(level_rating(game, seat.computer), MIN_DEVIATION)
        if seat.computer
        else current_rating(tx, seat.player_id, game, wall)
        for seat in seats
    ]
    for seat in seats:
        own, opponent = before[seat.seat], before[1 - seat.seat]
        if seat.player_id and own and opponent:
            score = 0.5 if outcome.winner is None else float(outcome.winner == seat.seat)
            after = rate(own, [(opponent, score)])
            _save(tx, seat.player_id, game, after, wall, by_bot=bool(seat.bot))
            change = after.rating - own.rating
            snapshot = snapshot.with_seat(
                seat.seat, rating=own.rating, deviation=own.deviation, rating_change=change
            )
    return snapshot


def _save(
    tx: Transaction, player_id: int, game: str, rating: Rating, wall: float, *, by_bot: bool
) -> None:
    last = queries.ratings_of(tx, player_id).get(game)
    number = last.matches + 1 if last else 1
    last_bot_match = last.last_bot_match if last else None
    if by_bot:
        last_bot_match = number
    row = RatingRow(
        player_id=player_id,
        game=game,
        rating=rating.rating,
        deviation=rating.deviation,
        volatility=rating.volatility,
        matches=number,
        rated_at=wall,
        bot=int(last_bot_match is not None and number - last_bot_match < BOT_FOR_MATCHES),
        last_bot_match=last_bot_match,
    )
    queries.save(tx, row)
