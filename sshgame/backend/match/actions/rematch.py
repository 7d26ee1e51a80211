"""Asking for a rematch. It begins once both have asked, and a computer always has."""

from collections.abc import Container

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.games import Phase


def stands_as_challenge(snapshot: Snapshot) -> bool:
    """Whether an offer outlasts its players' visits, as it does in a slow game between accounts."""
    accounts = all(seat.player_id and not seat.guest for seat in snapshot.seats)
    return accounts and snapshot.match.config.clock.slow


def check_rematch(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal if it is too early or too late to ask, or the opponent has left."""
    if snapshot.match.phase is not Phase.OVER:
        raise Refusal(RefusalCode.ILLEGAL, "Finish this match first.")
    if snapshot.in_competition:
        raise Refusal(RefusalCode.ILLEGAL, "A competition has no rematches. It pairs you itself.")
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    opponent = snapshot.seats[1 - seat]
    present = opponent.computer or (opponent.session_id and opponent.player_id)
    if not (present or stands_as_challenge(snapshot)):
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent has left.")


def check_not_blocked(opponent: SeatRow, kept_apart_from: Container[int]) -> None:
    """Raise Refusal if the two players are kept apart."""
    if opponent.player_id in kept_apart_from:
        raise Refusal(RefusalCode.FORBIDDEN, "There can be no rematch with this player.")


def ask_rematch(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match with this seat's wish noted. Raises Refusal."""
    check_rematch(snapshot, seat)
    return snapshot.with_seat(seat, wants_rematch=1)


def rematch_is_agreed(snapshot: Snapshot) -> bool:
    return all(seat.wants_rematch or seat.computer for seat in snapshot.seats)
