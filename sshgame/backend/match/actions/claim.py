"""Claiming the win from an opponent who has disconnected and not come back."""

from math import ceil

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction


def grace_left(snapshot: Snapshot, seat: int, now: float, grace: float) -> float | None:
    """Seconds until an absent seat can be claimed against. None if it cannot."""
    match, left_time = snapshot.match, snapshot.seats[seat].left_time
    if left_time is None or match.outcome or match.config.clock.slow:
        return None
    return min(grace, max(0.0, left_time + grace - now))


def check_claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> None:
    """Raise Refusal unless the opponent has been away for all of the grace."""
    snapshot.check_unfinished()
    if snapshot.match.config.clock.slow:
        raise Refusal(
            RefusalCode.ILLEGAL, "Players come and go in a slow game. Only the clock ends it."
        )
    left = grace_left(snapshot, 1 - seat, now, grace)
    if left is None:
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent is still here.")
    if left > 0:
        raise Refusal(RefusalCode.ILLEGAL, f"Your opponent has {ceil(left)} s to come back.")


def claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> Snapshot:
    """Return the match won or, while it still can be, aborted. Raises Refusal."""
    check_claim(snapshot, seat, now, grace)
    action = ControlAction.ABORT if snapshot.can_abort else ControlAction.CLAIM
    return snapshot.with_action(seat, action, now)
