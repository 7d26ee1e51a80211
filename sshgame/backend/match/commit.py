"""The transaction that stores a match's next version. Every match ends through it."""

from dataclasses import replace

from sshgame.backend.core.context import LOBBY_LOCK, TransactionContext
from sshgame.backend.match.actions import rematch_is_agreed, stands_as_challenge
from sshgame.backend.match.create import create_rematch
from sshgame.backend.match.deadlines import due_time
from sshgame.backend.match.eligibility import unrated_at_end
from sshgame.backend.match.hooks import MATCH_ENDED, REMATCH_OFFER_CLOSED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import suggest_level
from sshgame.backend.match.notices import notify_of_change
from sshgame.backend.match.queries import clock_pauses, matches
from sshgame.backend.match.queries.matches import MatchRow
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY, player_topic


class VersionConflict(Exception):
    """Someone else changed the match first. Read it again, and decide again."""


def commit(tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot) -> Snapshot:
    """Store what `new` adds to `old`, and return the match as stored.

    Raises VersionConflict if `old` is no longer the latest, and Refusal for a rematch that may not
    begin.
    """
    closed_offers = _closed_rematch_offers(old, new)
    if closed_offers:
        tx.lock(LOBBY_LOCK)
    header = old.header._replace(
        version=old.header.version + 1,
        to_move=sum(1 << seat for seat in new.match.to_move),
        due_time=due_time(new),
        bots_only=int(all(seat.bot or seat.computer for seat in new.seats)),
    )
    if not header.rematch_id and rematch_is_agreed(new):
        header = header._replace(rematch_id=create_rematch(tx, txc, new))
    new_outcome = None if old.match.outcome else new.match.outcome
    if new_outcome:
        wall, moved = txc.system_clock.wall(tx), new.match.both_have_moved
        header = _finished_header(header, new_outcome, wall, both_have_moved=moved)
    if not matches.replace_header(tx, old.header, header):
        raise VersionConflict
    new = replace(new, header=header)
    if new_outcome:
        new = _finish(tx, txc, new, new_outcome)
    for seq, action in enumerate(new.unsaved, old.match.seq + 1):
        matches.append(tx, header.id, seq, action)
    for number, line in enumerate(new.chat[len(old.chat) :], len(old.chat)):
        tx.insert("chat", (header.id, number, *line))
    for pause in set(new.match.pauses.rows) - set(old.match.pauses.rows):
        clock_pauses.save_end(tx, header.id, pause)
    # In a slow game the player may be elsewhere, looking at a list that says whose move it is.
    lists_changed = bool(new.unsaved) and new.match.config.clock.slow
    for before, after in zip(old.seats, new.seats, strict=True):
        matches.replace_seat(tx, before, after)
        if after.player_id and lists_changed:
            tx.publish(player_topic(after.player_id))
    for player_id in closed_offers:
        for subscriber in REMATCH_OFFER_CLOSED:
            subscriber(tx, player_id, header.id)
    notify_of_change(tx, txc, old, new)
    return replace(new, unsaved=())


def _closed_rematch_offers(old: Snapshot, new: Snapshot) -> list[int]:
    """The players whose challenge to a rematch is now taken up or taken back."""
    changed = any(
        before.wants_rematch != after.wants_rematch
        for before, after in zip(old.seats, new.seats, strict=True)
    )
    if not (changed and stands_as_challenge(old)):
        return []
    return [seat.player_id for seat in old.seats if seat.wants_rematch and seat.player_id]


def _finished_header(
    header: MatchRow, outcome: Outcome, wall: float, *, both_have_moved: bool
) -> MatchRow:
    if header.rated and (unrated := unrated_at_end(outcome, both_have_moved=both_have_moved)):
        header = header._replace(rated=0, unrated_reason=unrated.value)
    return header._replace(ended_at=wall, winner=outcome.winner, reason=outcome.reason.value)


def _finish(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    """For a match whose finished header is stored. Return the match, with its seats changed."""
    header = snapshot.header
    for subscriber in MATCH_ENDED:
        snapshot = subscriber(tx, txc, snapshot, outcome) or snapshot
    for seat in snapshot.seats:
        matches.save_notes(tx, header.id, seat.seat, "")
        snapshot = snapshot.with_seat(seat.seat, ended_at=header.ended_at)
        if seat.player_id:
            tx.publish(player_topic(seat.player_id))
    if header.code is None:
        tx.publish(LOBBY)
    return replace(snapshot, suggestion=suggest_level(tx, header, snapshot.seats))
