"""The end of a match. What follows from it is for the subscribers of MATCH_ENDED."""

from dataclasses import replace

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.eligibility import unrated_at_end
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.next_level import suggest_level
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import matches
from sshgame.backend.match.queries.matches import MatchRow
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY, player_topic


def finished_header(
    header: MatchRow, outcome: Outcome, wall: float, *, both_have_moved: bool
) -> MatchRow:
    if header.rated and (unrated := unrated_at_end(outcome, both_have_moved=both_have_moved)):
        header = header._replace(rated=0, unrated_reason=unrated.value)
    return header._replace(ended_at=wall, winner=outcome.winner, reason=outcome.reason.value)


def finish_match(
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
