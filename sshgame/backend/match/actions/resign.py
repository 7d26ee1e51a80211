"""Resigning, and aborting a match that has hardly begun."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction


def resign(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match lost by this seat. Raises Refusal if it is over."""
    snapshot.check_unfinished()
    return snapshot.with_action(seat, ControlAction.RESIGN, now)


def check_abort(snapshot: Snapshot) -> None:
    """Raise Refusal if the match is over, is in a competition, or both have moved."""
    snapshot.check_unfinished()
    if snapshot.in_competition:
        raise Refusal(RefusalCode.ILLEGAL, "A competition has no abort. You can resign.")
    if snapshot.match.both_have_moved:
        raise Refusal(
            RefusalCode.ILLEGAL, "Both have moved, so it is too late to abort. You can resign."
        )


def abort(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match ended with no result. Raises Refusal."""
    check_abort(snapshot)
    return snapshot.with_action(seat, ControlAction.ABORT, now)
