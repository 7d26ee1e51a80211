"""The transaction that stores a match's next version. Every match ends through it."""

from dataclasses import replace

from sshgame.backend.deadlines import due_time
from sshgame.backend.glicko import rate
from sshgame.backend.manners import check_not_blocked
from sshgame.backend.snapshot import Snapshot
from sshgame.backend.starting import (
    LOBBY_LOCK,
    Entrant,
    Moment,
    Origin,
    rating_of,
    require_may_begin,
    start_match,
)
from sshgame.games import Outcome, Reason
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY, player_topic
from sshgame.store.queries import matches, players, ratings
from sshgame.store.queries.matches import SeatRow


class Overtaken(Exception):
    """Someone else changed the match first. Read it again, and decide again."""


def save(tx: Transaction, moment: Moment, old: Snapshot, new: Snapshot) -> Snapshot:
    match = new.match
    header = old.header._replace(
        version=old.header.version + 1,
        to_move=sum(1 << seat for seat in match.to_move),
        due_time=due_time(new),
    )
    if not header.rematch_id and all(seat.wants_rematch or seat.computer for seat in new.seats):
        header = header._replace(rematch_id=_start_rematch(tx, moment, new))
    ending = None if old.match.outcome else match.outcome
    if ending:
        header = header._replace(
            ended_at=moment.system_clock.wall(tx),
            winner=ending.winner,
            reason=ending.reason.value,
            rated=int(header.rated and _has_result(ending)),
        )
    if not matches.replace_header(tx, old.header, header):
        raise Overtaken
    new = replace(new, header=header)
    if ending:
        new = _finish(tx, new, ending)
    for seq, action in enumerate(new.unsaved, old.match.seq + 1):
        matches.append(tx, header.id, seq, action)
    for number, line in enumerate(new.chat[len(old.chat) :], len(old.chat)):
        matches.append_chat(tx, header.id, number, line)
    for before, after in zip(old.seats, new.seats, strict=True):
        matches.replace_seat(tx, before, after)
        if after.player_id and (ending or (new.unsaved and match.config.clock.slow)):
            tx.publish(player_topic(after.player_id))
    return replace(new, unsaved=())


def _has_result(outcome: Outcome) -> bool:
    return outcome.winner is not None or outcome.reason not in (Reason.ABORTED, Reason.ABANDONED)


def _score(outcome: Outcome, seat: int) -> float:
    return 0.5 if outcome.winner is None else float(outcome.winner == seat)


def _finish(tx: Transaction, snapshot: Snapshot, outcome: Outcome) -> Snapshot:
    header = snapshot.header
    if header.code is None:
        tx.publish(LOBBY)
    for seat in snapshot.seats:
        matches.save_notes(tx, header.id, seat.seat, "")
        snapshot = snapshot.with_seat(seat.seat, ended_at=header.ended_at)
    if not _has_result(outcome):
        return snapshot
    # In the order of their ids, so that two matches ending together cannot deadlock.
    for player_id, number in sorted((s.player_id, s.seat) for s in snapshot.seats if s.player_id):
        tx.lock(f"rating {player_id}")
        tally = (int(_score(outcome, number) == score) for score in (1, 0.5, 0))
        against_computer = int(bool(snapshot.match.computers))
        ratings.add_to_record(
            tx, ratings.RecordRow(player_id, header.game, against_computer, *tally)
        )
    return _rate(tx, snapshot, outcome) if header.rated else snapshot


def _rate(tx: Transaction, snapshot: Snapshot, outcome: Outcome) -> Snapshot:
    game = snapshot.header.game
    before = [rating_of(tx, seat.player_id, game) for seat in snapshot.seats]
    for seat in snapshot.seats:
        own, other = before[seat.seat], before[1 - seat.seat]
        if seat.player_id and own and other:
            after = rate(own, [(other, _score(outcome, seat.seat))])
            last = ratings.of_player(tx, seat.player_id).get(game)
            count = last.matches + 1 if last else 1
            ratings.save(tx, ratings.RatingRow(seat.player_id, game, *after, count))
            snapshot = snapshot.with_seat(
                seat.seat,
                rating=own.rating,
                deviation=own.deviation,
                rating_change=after.rating - own.rating,
            )
    return snapshot


def _start_rematch(tx: Transaction, moment: Moment, snapshot: Snapshot) -> str:
    tx.lock(LOBBY_LOCK)
    for seat in snapshot.seats:
        if seat.player_id:
            require_may_begin(tx, moment, seat.player_id)
            opponent = snapshot.seats[1 - seat.seat]
            check_not_blocked(opponent, players.kept_apart_from(tx, seat.player_id))
    swapped = [_entrant(seat) for seat in reversed(snapshot.seats)]
    config, code = snapshot.match.config, snapshot.header.code
    return start_match(tx, moment, config, swapped, Origin.REMATCH, code)


def _entrant(seat: SeatRow) -> Entrant:
    return Entrant(seat.player_id, seat.session_id, bool(seat.bot), seat.computer, bool(seat.muted))
