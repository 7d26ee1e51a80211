"""The notices that follow from a change to a match."""

import math

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.deadlines import next_deadline
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import player_in_seat
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.notices.giving import NAME, give_notice, withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.backend.visibility import blocks
from sshgame.games import Outcome
from sshgame.store import Transaction

WARN_WITH_SHARE_LEFT = 1 / 5
FROM_BEFORE_NOTICES = -1
"""The `due_time` that the upgrade gives a slow game under way, so that it is stored again soon."""


def notify_of_beginning(tx: Transaction, txc: TransactionContext, match: Snapshot) -> None:
    """A live match takes its players' screens, and needs no notice."""
    if match.match.config.clock.slow:
        for seat in _people(match):
            _warn_later(tx, txc, match, seat)
            if not match.match.computers:
                text = f"Your match against {_opponent(match, seat)} has begun: {_terms(match)}."
                _give(tx, txc, match, seat, NoticeKind.MOVE, text)


def notify_of_change(
    tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot
) -> None:
    """For the transaction that stores `new`. A live match's move costs nothing here."""
    if old.match.outcome:
        _notify_of_rematch_offers(tx, txc, old, new)
    elif new.match.outcome:
        _notify_of_result(tx, txc, new, new.match.outcome, _actor(txc, old, new))
    elif old.header.due_time == FROM_BEFORE_NOTICES:
        _notify_of_all_that_waits(tx, txc, new)
    elif new.unsaved and new.match.config.clock.slow:
        _notify_of_turn(tx, txc, old, new)
        _notify_of_draw_offer(tx, txc, old, new)


def notify_of_rematch_offer(
    tx: Transaction, txc: TransactionContext, match: Snapshot, offered_by: int
) -> None:
    seat, sender_id = match.seats[1 - offered_by], match.seats[offered_by].player_id
    if sender_id and seat.player_id in blocks.kept_apart_from(tx, sender_id):
        return
    text = f"{_opponent(match, seat)} wants a rematch: {_terms(match)}."
    _give(tx, txc, match, seat, NoticeKind.REMATCH, text)


def _actor(txc: TransactionContext, old: Snapshot, new: Snapshot) -> int | None:
    """The seat whose own act this is, and which need not be told. None if time ran out."""
    deadline = next_deadline(old)
    if deadline and deadline.play_time <= txc.play_time:
        return None
    return new.unsaved[-1].seat if new.unsaved else None


def _notify_of_turn(tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot) -> None:
    actor = _actor(txc, old, new)
    for seat in _people(new):
        was_due, is_due = seat.seat in old.match.to_move, seat.seat in new.match.to_move
        new_turn = is_due and (not was_due or new.match.turn != old.match.turn)
        if new_turn or (was_due and not is_due):
            kinds = (NoticeKind.MOVE, NoticeKind.CLOCK)
            withdraw_notices(tx, new.header.id, *kinds, player_id=seat.player_id)
        if new_turn:
            _warn_later(tx, txc, new, seat)
            if seat.seat != actor:
                _call_to_move(tx, txc, new, seat)


def _notify_of_all_that_waits(tx: Transaction, txc: TransactionContext, match: Snapshot) -> None:
    for seat in _people(match):
        if seat.seat in match.match.to_move:
            _warn_later(tx, txc, match, seat)
            _call_to_move(tx, txc, match, seat)
    _pass_on_draw_offer(tx, txc, match)


def _call_to_move(tx: Transaction, txc: TransactionContext, match: Snapshot, seat: SeatRow) -> None:
    facing_computer = match.match.computers and seat.session_id
    if not facing_computer:
        text = f"Your move: {_terms(match)}, against {_opponent(match, seat)}."
        _give(tx, txc, match, seat, NoticeKind.MOVE, text)


def _warn_later(tx: Transaction, txc: TransactionContext, match: Snapshot, seat: SeatRow) -> None:
    allowed = match.match.config.clock.seconds
    left = allowed * WARN_WITH_SHARE_LEFT
    text = (
        f"Under {math.ceil(left / 3600)} hours are left for your move: "
        f"{_terms(match)}, against {_opponent(match, seat)}."
    )
    _give(tx, txc, match, seat, NoticeKind.CLOCK, text, match.match.turn_began + allowed - left)


def _notify_of_draw_offer(
    tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot
) -> None:
    if new.match.draw_offer != old.match.draw_offer:
        withdraw_notices(tx, new.header.id, NoticeKind.DRAW)
        _pass_on_draw_offer(tx, txc, new)


def _pass_on_draw_offer(tx: Transaction, txc: TransactionContext, match: Snapshot) -> None:
    if (offered_by := match.match.draw_offer) is not None:
        seat = match.seats[1 - offered_by]
        text = f"{_opponent(match, seat)} offers a draw: {_terms(match)}."
        _give(tx, txc, match, seat, NoticeKind.DRAW, text)


def _notify_of_result(
    tx: Transaction, txc: TransactionContext, match: Snapshot, outcome: Outcome, actor: int | None
) -> None:
    config = match.match.config
    if config.clock.slow:
        withdraw_notices(tx, match.header.id, NoticeKind.MOVE, NoticeKind.CLOCK, NoticeKind.DRAW)
    elif match.match.computers:
        return
    for seat in _people(match):
        # A slow game may be open in a window at which nobody is looking.
        if seat.seat == actor or (seat.session_id and not config.clock.slow):
            continue
        opponent = _opponent(match, seat)
        result = config.game.describe_outcome(outcome, [opponent, opponent], seat.seat)
        # The result comes first, since a narrow list shows only the beginning.
        text = f"{result} That was {config.variant} against {opponent}."
        _give(tx, txc, match, seat, NoticeKind.RESULT, text)


def _notify_of_rematch_offers(
    tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot
) -> None:
    if new.match.computers:
        return
    for before, after in zip(old.seats, new.seats, strict=True):
        if before.wants_rematch == after.wants_rematch:
            continue
        if after.wants_rematch and not new.header.rematch_id:
            notify_of_rematch_offer(tx, txc, new, after.seat)
        else:
            withdraw_notices(tx, new.header.id, NoticeKind.REMATCH)


def _people(match: Snapshot) -> list[SeatRow]:
    return [seat for seat in match.seats if seat.player_id]


def _terms(match: Snapshot) -> str:
    return str(match.match.config)


def _opponent(match: Snapshot, seat: SeatRow) -> str:
    other = match.seats[1 - seat.seat]
    if other.player_id is None:
        return player_in_seat(other).label
    return PlayerSummary(NAME, bot=bool(other.bot)).label


def _give(
    tx: Transaction,
    txc: TransactionContext,
    match: Snapshot,
    seat: SeatRow,
    kind: NoticeKind,
    text: str,
    due_time: float | None = None,
) -> None:
    if seat.player_id:
        subject, other_id = match.header.id, match.seats[1 - seat.seat].player_id
        give_notice(
            tx, txc, seat.player_id, kind, subject, text, other_id=other_id, due_time=due_time
        )
