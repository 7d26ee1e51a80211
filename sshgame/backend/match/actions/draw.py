"""Offering, accepting and declining a draw."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction

MOVES_BETWEEN_OFFERS = 20


def check_draw_offer(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal if the match is over, or this seat has offered too recently."""
    snapshot.check_unfinished()
    match = snapshot.match
    if match.draw_offer == seat:
        raise Refusal(RefusalCode.ILLEGAL, "Your offer of a draw stands.")
    last = match.offered_at[seat]
    if last is not None and (wait := last + MOVES_BETWEEN_OFFERS - sum(match.moves_made)) > 0:
        moves = "1 more move" if wait == 1 else f"{wait} more moves"
        raise Refusal(RefusalCode.ILLEGAL, f"You can offer a draw again after {moves}.")


def offer_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match with the offer, or drawn if both have offered. Raises Refusal."""
    if snapshot.match.draw_offer == 1 - seat:
        return accept_draw(snapshot, seat, now)
    check_draw_offer(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.OFFER, now)


def check_draw_is_offered(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal unless the opponent's offer stands."""
    if snapshot.match.draw_offer != 1 - seat:
        raise Refusal(RefusalCode.ILLEGAL, "No draw is on offer.")


def accept_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match drawn. Raises Refusal."""
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.ACCEPT, now)


def decline_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match without the offer. Raises Refusal."""
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.DECLINE, now)
