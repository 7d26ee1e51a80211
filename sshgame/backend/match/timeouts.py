"""What is done to a match whose deadline has passed."""

from collections.abc import Mapping
from random import Random

from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.actions.move import make_move
from sshgame.backend.match.deadlines import TimeoutKind, next_deadline
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction


def enforce_deadlines(
    snapshot: Snapshot, now: float, drafts: Mapping[int, str], random: Random
) -> Snapshot:
    """Return the same snapshot if nothing is due."""
    while (deadline := next_deadline(snapshot)) and deadline.play_time <= now:
        seat = deadline.seats[0] if len(deadline.seats) == 1 else None
        if deadline.kind is TimeoutKind.SETUP:
            for late in deadline.seats:
                snapshot = _place_for(snapshot, late, now, drafts.get(late, ""), random)
        elif snapshot.can_abort:
            snapshot = snapshot.with_action(seat, ControlAction.ABORT, now)
        elif not snapshot.match.both_have_moved:
            # If neither has come, running out of time together must not be a draw.
            action = ControlAction.ABANDON if seat is None else ControlAction.FLAG
            snapshot = snapshot.with_action(seat, action, now)
        elif deadline.kind is TimeoutKind.FLAG:
            snapshot = snapshot.with_action(seat, ControlAction.FLAG, now)
        else:
            snapshot = snapshot.with_action(seat, ControlAction.ABANDON, now)
    return snapshot


def _place_for(snapshot: Snapshot, seat: int, now: float, draft: str, random: Random) -> Snapshot:
    try:
        return make_move(snapshot, seat, now, draft, None, random)
    except Refusal:
        return make_move(snapshot, seat, now, "place random", None, random)
