"""All that happens when a match ends, inside the transaction that ends it.

So each step happens exactly once, on whichever server stores the ending. To hang something new on
the end of a match, add a step to END_OF_MATCH_STEPS.
"""

from collections.abc import Callable
from dataclasses import replace

from sshgame.backend.competition.results import count_match
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.match.model.next_level import suggest_level
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import matches
from sshgame.backend.match.queries.matches import MatchRow
from sshgame.backend.match.transactions.blame import note_blame
from sshgame.backend.people.scores import add_to_scores
from sshgame.backend.rating.bests import update_bests
from sshgame.backend.rating.eligibility import has_result, unrated_at_end
from sshgame.backend.rating.ratings import update_ratings
from sshgame.backend.rating.records import update_records
from sshgame.backend.talk.match_news import add_result
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY, player_topic

Step = Callable[[Transaction, TransactionContext, Snapshot, Outcome], Snapshot]
"""Returns the match with any changes to its seats, which are stored after the last step."""


def _close_seats(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    for seat in snapshot.seats:
        matches.save_notes(tx, snapshot.header.id, seat.seat, "")
        snapshot = snapshot.with_seat(seat.seat, ended_at=snapshot.header.ended_at)
    return snapshot


def _count_in_competition(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    """The first step, so that a competition's lock is always taken before any other step's."""
    if snapshot.in_competition:
        count_match(tx, txc, snapshot.seats, outcome, snapshot.match.moves_made)
    return snapshot


def _count_result(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    if has_result(outcome):
        update_records(tx, snapshot.header.game, snapshot.seats, outcome)
    return snapshot


def _count_score(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    if has_result(outcome):
        add_to_scores(tx, snapshot.seats, outcome, txc.system_clock.wall(tx))
        add_result(tx, txc, snapshot.header, snapshot.seats, outcome)
    return snapshot


def _rate_players(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    if not snapshot.header.rated:
        return snapshot
    wall = txc.system_clock.wall(tx)
    changes = update_ratings(tx, snapshot.header.game, snapshot.seats, outcome, wall)
    for seat, (before, after) in changes.items():
        snapshot = snapshot.with_seat(
            seat,
            rating=before.rating,
            deviation=before.deviation,
            rating_change=after.rating - before.rating,
        )
    return snapshot


def _note_bests(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    if has_result(outcome):
        update_bests(tx, snapshot.header, snapshot.seats, outcome, snapshot.match.moves_made)
    return snapshot


def _suggest_level(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    return replace(snapshot, suggestion=suggest_level(tx, snapshot.header, snapshot.seats))


def _notify_lobby_and_players(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    if snapshot.header.code is None:
        tx.publish(LOBBY)
    for seat in snapshot.seats:
        if seat.player_id:
            tx.publish(player_topic(seat.player_id))
            # They may have been at their limit of matches.
            seeks.reconsider(tx, seat.player_id)
    return snapshot


END_OF_MATCH_STEPS: tuple[Step, ...] = (
    _count_in_competition,
    _close_seats,
    _count_result,
    _count_score,
    _rate_players,
    _note_bests,
    note_blame,
    _suggest_level,
    _notify_lobby_and_players,
)


def finished_header(
    header: MatchRow, outcome: Outcome, wall: float, *, both_have_moved: bool
) -> MatchRow:
    if header.rated and (unrated := unrated_at_end(outcome, both_have_moved=both_have_moved)):
        header = header._replace(rated=0, unrated_reason=unrated.value)
    return header._replace(ended_at=wall, winner=outcome.winner, reason=outcome.reason.value)


def finish_match(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    """Run every step on a match whose finished header is stored, and return the match after."""
    for step in END_OF_MATCH_STEPS:
        snapshot = step(tx, txc, snapshot, outcome)
    return snapshot
