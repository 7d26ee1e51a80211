"""Taking back one's offer of a draw or of a rematch."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction


def check_retract(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal unless an offer of this seat stands."""
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    if not (snapshot.match.draw_offer == seat or snapshot.seats[seat].wants_rematch):
        raise Refusal(RefusalCode.ILLEGAL, "You have no offer to take back.")


def retract(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match without the offer. Raises Refusal."""
    check_retract(snapshot, seat)
    if snapshot.match.outcome:
        return snapshot.with_seat(seat, wants_rematch=0)
    return snapshot.with_action(seat, ControlAction.RETRACT, now)
