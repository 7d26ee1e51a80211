"""Who spoilt a match, by aborting it, leaving it, or sitting until their clock ran out."""

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.eligibility import meant_to_be_rated
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.transactions.create import MatchOrigin
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.rating.conduct import note_conduct
from sshgame.backend.rating.ratings import lock_results
from sshgame.games import Outcome, Reason
from sshgame.store import Transaction

SITTING_SECONDS = 60
SITTING_SHARE_OF_CLOCK = 1 / 3


def note_blame(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Friends may do as they like with an unrated match. A competition has its own penalties."""
    header, match = snapshot.header, snapshot.match
    counts = header.origin == MatchOrigin.QUICK or meant_to_be_rated(header)
    # A pause means that a server stopped under the match, which is no player's fault.
    if not counts or snapshot.in_competition or match.pauses.rows:
        return
    lock_results(tx, snapshot.seats)
    blamed = _blamed_seat(snapshot, outcome, txc.settings.grace_seconds)
    for seat in snapshot.seats:
        if seat.player_id:
            spoilt = seat.seat == blamed
            if wait := note_conduct(tx, seat.player_id, txc.play_time, spoilt=spoilt):
                give_notice(tx, txc, seat.player_id, "conduct", wait)


def _blamed_seat(snapshot: Snapshot, outcome: Outcome, grace: float) -> int | None:
    match, last = snapshot.match, snapshot.unsaved[-1]
    clock = match.config.clock
    if match.computers:
        # Any later way of leaving costs the bot its rating.
        return None if match.both_have_moved else last.seat
    left = {seat.seat: seat.left_time for seat in snapshot.seats if seat.left_time is not None}
    if not match.both_have_moved and outcome.reason in (Reason.ABORTED, Reason.RESIGNED):
        if last.seat is None or clock.slow or 1 - last.seat not in left:
            return last.seat
        # Giving up on an absent opponent is no fault. Their absence is, once the grace is over.
        return 1 - last.seat if last.play_time - left[1 - last.seat] >= grace else None
    if outcome.reason is Reason.ABANDONED:
        if outcome.winner is not None:
            return 1 - outcome.winner
        return min(left, key=left.__getitem__, default=None)
    if outcome.reason is Reason.TIME and not clock.slow:
        waited = last.play_time - match.turn_began
        if waited >= max(SITTING_SECONDS, clock.seconds * SITTING_SHARE_OF_CLOCK):
            return last.seat
    return None
