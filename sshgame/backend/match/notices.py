"""The notices that follow from a change to a match."""

import math

import msgspec

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.deadlines import next_deadline
from sshgame.backend.match.model.config import MatchConfig, stored_config
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.notices.giving import give_notice, withdraw_notices
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.durations import HOUR
from sshgame.games import Outcome
from sshgame.store import Transaction

WARN_WITH_SHARE_LEFT = 1 / 5
FROM_BEFORE_NOTICES = -1
"""The `due_time` that the upgrade gives a slow game under way, so that it is stored again soon."""


class Against(msgspec.Struct, frozen=True):
    """A match, from one of its seats."""

    config: tuple[str, str, str]
    bot: bool
    computer: str | None


class _AboutMatch(NoticeFact, frozen=True):
    against: Against

    @property
    def config(self) -> MatchConfig:
        return stored_config(*self.against.config)

    def opponent(self, other: Other) -> str:
        level = self.against.computer
        name = level.capitalize() if level else other.name
        return PlayerSummary(name, computer=level, bot=self.against.bot).label


class Begun(_AboutMatch, frozen=True, tag="match begun"):
    kind = NoticeKind.MOVE

    def words(self, other: Other) -> str:
        return f"Your match against {self.opponent(other)} has begun: {self.config}."


class YourMove(_AboutMatch, frozen=True, tag="your move"):
    kind = NoticeKind.MOVE

    def words(self, other: Other) -> str:
        return f"Your move: {self.config}, against {self.opponent(other)}."


class TimeIsShort(_AboutMatch, frozen=True, tag="time is short"):
    kind = NoticeKind.CLOCK
    seconds: float

    def words(self, other: Other) -> str:
        return (
            f"Under {math.ceil(self.seconds / HOUR)} hours are left for your move: "
            f"{self.config}, against {self.opponent(other)}."
        )


class DrawOffered(_AboutMatch, frozen=True, tag="draw offered"):
    kind = NoticeKind.DRAW

    def words(self, other: Other) -> str:
        return f"{self.opponent(other)} offers a draw: {self.config}."


class RematchOffered(_AboutMatch, frozen=True, tag="rematch offered"):
    kind = NoticeKind.REMATCH

    def words(self, other: Other) -> str:
        return f"{self.opponent(other)} wants a rematch: {self.config}."


class Ended(_AboutMatch, frozen=True, tag="match ended"):
    kind = NoticeKind.RESULT
    seat: int
    winner: int | None
    reason: str

    def words(self, other: Other) -> str:
        game, opponent = self.config.game, self.opponent(other)
        outcome = Outcome(self.winner, game.find_reason(self.reason))
        result = game.describe_outcome(outcome, [opponent, opponent], self.seat)
        # The result comes first, since a narrow list shows only the beginning.
        return f"{result} That was {self.config.variant} against {opponent}."


class Spoke(_AboutMatch, frozen=True, tag="opponent spoke"):
    kind = NoticeKind.CHAT

    def words(self, other: Other) -> str:
        return f"{self.opponent(other)} has said something in your match: {self.config}."


def notify_of_beginning(tx: Transaction, txc: TransactionContext, match: Snapshot) -> None:
    """A live match takes its players' screens, and needs no notice."""
    if match.match.config.clock.slow:
        for seat in _people(match):
            _warn_later(tx, txc, match, seat)
            if not match.match.computers:
                _give(tx, txc, match, seat, Begun(_against(match, seat)))


def notify_of_change(
    tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot
) -> None:
    """For the transaction that stores `new`. A live match's move costs nothing here."""
    if new.match.config.clock.slow:
        _notify_of_chat(tx, txc, old, new)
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
    seat = match.seats[1 - offered_by]
    _give(tx, txc, match, seat, RematchOffered(_against(match, seat)))


def _actor(txc: TransactionContext, old: Snapshot, new: Snapshot) -> int | None:
    """The seat whose own act this is, and which need not be told.

    None if time ran out, or if orders were fired after it.
    """
    deadline = next_deadline(old)
    if deadline and deadline.play_time <= txc.play_time:
        return None
    return new.unsaved[0].seat if len(new.unsaved) == 1 else None


def _notify_of_chat(tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot) -> None:
    speakers = {line.seat for line in new.chat[len(old.chat) :]}
    for seat in _people(new):
        if seat.session_id and seat.session_id != old.seats[seat.seat].session_id:
            withdraw_notices(tx, new.header.id, NoticeKind.CHAT, player_id=seat.player_id)
        elif 1 - seat.seat in speakers and not (seat.session_id or seat.muted):
            _give(tx, txc, new, seat, Spoke(_against(new, seat)))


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
        _give(tx, txc, match, seat, YourMove(_against(match, seat)))


def _warn_later(tx: Transaction, txc: TransactionContext, match: Snapshot, seat: SeatRow) -> None:
    allowed = match.match.config.clock.seconds
    left = allowed * WARN_WITH_SHARE_LEFT
    warning = TimeIsShort(_against(match, seat), left)
    _give(tx, txc, match, seat, warning, match.match.turn_began + allowed - left)


def _notify_of_draw_offer(
    tx: Transaction, txc: TransactionContext, old: Snapshot, new: Snapshot
) -> None:
    if new.match.draw_offer != old.match.draw_offer:
        withdraw_notices(tx, new.header.id, NoticeKind.DRAW)
        _pass_on_draw_offer(tx, txc, new)


def _pass_on_draw_offer(tx: Transaction, txc: TransactionContext, match: Snapshot) -> None:
    if (offered_by := match.match.draw_offer) is not None:
        seat = match.seats[1 - offered_by]
        _give(tx, txc, match, seat, DrawOffered(_against(match, seat)))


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
        ended = Ended(_against(match, seat), seat.seat, outcome.winner, outcome.reason.value)
        _give(tx, txc, match, seat, ended)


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


def _against(match: Snapshot, seat: SeatRow) -> Against:
    other = match.seats[1 - seat.seat]
    return Against(match.match.config.stored(), bool(other.bot), other.computer)


def _give(
    tx: Transaction,
    txc: TransactionContext,
    match: Snapshot,
    seat: SeatRow,
    fact: NoticeFact,
    due_time: float | None = None,
) -> None:
    if seat.player_id:
        subject, other_id = match.header.id, match.seats[1 - seat.seat].player_id
        give_notice(tx, txc, seat.player_id, subject, fact, other_id=other_id, due_time=due_time)
