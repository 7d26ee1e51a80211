"""Which actions a seat is offered now, and which of them need a warning first.

Nothing is decided here a second time: each action is put to the check that would refuse it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match import chat
from sshgame.backend.match.actions import (
    check_abort,
    check_claim,
    check_draw_is_offered,
    check_draw_offer,
    check_not_blocked,
    check_rematch,
    check_retract,
    player_to_block,
    player_to_report,
    stands_as_challenge,
)
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.config import Settings


class SeatAction(StrEnum):
    MOVE = auto()
    RESIGN = auto()
    ABORT = auto()
    OFFER_DRAW = auto()
    ACCEPT_DRAW = auto()
    DECLINE_DRAW = auto()
    CLAIM = auto()
    REMATCH = auto()
    RETRACT = auto()
    CHAT = auto()
    MUTE = auto()
    UNMUTE = auto()
    BLOCK = auto()
    REPORT = auto()
    LEAVE = auto()


@dataclass(frozen=True, slots=True)
class SeatSituation:
    """All that bears on what a seat may do."""

    snapshot: Snapshot
    seat: int
    now: float
    settings: Settings
    caller: Caller

    @property
    def own(self) -> SeatRow:
        return self.snapshot.seats[self.seat]

    @property
    def opponent(self) -> SeatRow:
        return self.snapshot.seats[1 - self.seat]


def allowed_actions(situation: SeatSituation, view: MatchView) -> Mapping[SeatAction, str | None]:
    """Each action that would be accepted and would do something, with its warning or None."""
    allowed = {}
    for action, check in _CHECKS.items():
        if not _has_effect(action, situation):
            continue
        try:
            check(situation)
        except Refusal:
            continue
        allowed[action] = _warning(action, view)
    return allowed


def _check_rematch(situation: SeatSituation) -> None:
    check_rematch(situation.snapshot, situation.seat)
    if situation.opponent.wants_rematch or stands_as_challenge(situation.snapshot):
        check_not_blocked(situation.opponent, situation.caller.viewer.hidden)


def _check_chat(situation: SeatSituation) -> None:
    chat.check_may_chat(situation.caller.player, situation.settings)
    chat.check_lines_left(situation.snapshot, situation.seat)


def _never_refused(_situation: SeatSituation) -> None:
    pass


_CHECKS: Mapping[SeatAction, Callable[[SeatSituation], object]] = {
    SeatAction.MOVE: lambda s: s.snapshot.check_unfinished(),
    SeatAction.RESIGN: lambda s: s.snapshot.check_unfinished(),
    SeatAction.ABORT: lambda s: check_abort(s.snapshot),
    SeatAction.OFFER_DRAW: lambda s: check_draw_offer(s.snapshot, s.seat),
    SeatAction.ACCEPT_DRAW: lambda s: check_draw_is_offered(s.snapshot, s.seat),
    SeatAction.DECLINE_DRAW: lambda s: check_draw_is_offered(s.snapshot, s.seat),
    SeatAction.CLAIM: lambda s: check_claim(s.snapshot, s.seat, s.now, s.settings.grace_seconds),
    SeatAction.REMATCH: _check_rematch,
    SeatAction.RETRACT: lambda s: check_retract(s.snapshot, s.seat),
    SeatAction.CHAT: _check_chat,
    SeatAction.MUTE: _never_refused,
    SeatAction.UNMUTE: _never_refused,
    SeatAction.BLOCK: lambda s: player_to_block(s.snapshot, s.seat),
    SeatAction.REPORT: lambda s: player_to_report(s.opponent),
    SeatAction.LEAVE: _never_refused,
}


def _has_effect(action: SeatAction, situation: SeatSituation) -> bool:
    own, opponent = situation.own, situation.opponent
    blocked = opponent.player_id in situation.caller.viewer.blocked
    can_hear = situation.settings.chat and not opponent.computer
    match action:
        case SeatAction.MOVE:
            # The game's rules say whose turn it is, and refuse everyone else's move.
            return situation.seat in situation.snapshot.match.to_move
        case SeatAction.OFFER_DRAW:
            return situation.snapshot.match.draw_offer is None and not opponent.computer
        case SeatAction.REMATCH:
            return not (own.wants_rematch or blocked)
        case SeatAction.CHAT:
            return not opponent.computer
        case SeatAction.MUTE:
            return can_hear and not own.muted
        case SeatAction.UNMUTE:
            return can_hear and bool(own.muted)
        case SeatAction.BLOCK:
            return not blocked
        case _:
            return True


def _warning(action: SeatAction, view: MatchView) -> str | None:
    match action:
        case SeatAction.RESIGN:
            return "You will lose this match."
        case SeatAction.ABORT:
            return "The match will end with no result."
        case SeatAction.BLOCK if view.opponent:
            return f"{view.opponent.name} will be muted, and never be paired with you again."
        case SeatAction.LEAVE if view.opponent_is_waiting:
            return "Your opponent can claim the win if you stay away."
        case _:
            return None
