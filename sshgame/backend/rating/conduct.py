"""Whoever keeps spoiling matches, by aborting, leaving or stalling, waits before their next."""

from math import ceil
from typing import NamedTuple

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.create import MatchOrigin
from sshgame.backend.match.eligibility import meant_to_be_rated
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.backend.rating.ratings import lock_results
from sshgame.durations import MINUTE, WEEK
from sshgame.games import Outcome, Reason
from sshgame.store import Transaction

IN_A_ROW = 6
MATCHES_REMEMBERED = 30
SHARE = 0.4
FEWEST = 4
FIRST_WAIT_SECONDS = 10 * MINUTE
MOST_DOUBLINGS = 5
REPEAT_WITHIN_SECONDS = WEEK
_SPOILT, _PLAYED = "x", "."
SITTING_SECONDS = 60
SITTING_SHARE_OF_CLOCK = 1 / 3


class ConductRow(NamedTuple):
    player_id: int
    latest: str = ""
    """A character for each match since the last wait, the oldest first."""
    waits: int = 0
    wait_end_time: float = 0.0


def conduct_of(tx: Transaction, player_id: int) -> ConductRow:
    stored = tx.first(ConductRow, "SELECT * FROM conduct WHERE player_id = ?", player_id)
    return stored or ConductRow(player_id)


class Wait(NoticeFact, frozen=True, tag="conduct wait"):
    kind = NoticeKind.OTHER
    seconds: float

    def words(self, other: Other) -> str:
        return _explanation(self.seconds)


def note_conduct(tx: Transaction, player_id: int, now: float, *, spoilt: bool) -> Wait | None:
    """Count one finished match. If it begins a wait, return the notice that says so."""
    row = conduct_of(tx, player_id)
    latest = (row.latest + (_SPOILT if spoilt else _PLAYED))[-MATCHES_REMEMBERED:]
    if not (spoilt and _too_many(latest)):
        if latest != row.latest:
            tx.save("conduct", row._replace(latest=latest), "player_id")
        return None
    earlier = row.waits if now < row.wait_end_time + REPEAT_WITHIN_SECONDS else 0
    seconds = FIRST_WAIT_SECONDS * 2 ** min(earlier, MOST_DOUBLINGS)
    tx.save("conduct", ConductRow(player_id, "", earlier + 1, now + seconds), "player_id")
    return Wait(seconds)


def _too_many(latest: str) -> bool:
    spoilt = latest.count(_SPOILT)
    return latest.endswith(_SPOILT * IN_A_ROW) or spoilt >= max(FEWEST, SHARE * len(latest))


def check_no_wait(tx: Transaction, player_id: int, now: float) -> None:
    """Raise Refusal while the player must wait."""
    if (seconds := conduct_of(tx, player_id).wait_end_time - now) > 0:
        raise Refusal(RefusalCode.LIMIT, _explanation(seconds))


def _explanation(seconds: float) -> str:
    return (
        f"No quick match for {ceil(seconds / MINUTE)} min: you aborted, left or sat out too many."
        " You can still play a friend or, unrated, the computer."
    )


def inherit_conduct(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Linking a key to another account ends no wait."""
    theirs = conduct_of(tx, player_id)
    if theirs.wait_end_time > conduct_of(tx, heir_id).wait_end_time:
        tx.save("conduct", theirs._replace(player_id=heir_id), "player_id")


def conduct_record(tx: Transaction, player_id: int) -> dict[str, int]:
    """Return what is stored, for the player's own data."""
    row = conduct_of(tx, player_id)
    return {"matches": len(row.latest), "spoilt": row.latest.count(_SPOILT), "waits": row.waits}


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
