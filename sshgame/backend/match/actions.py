"""What a player can do in a match.

An action takes the match's latest `Snapshot` and returns the next, or raises `Refusal`. Its
`check_` function holds its conditions, so that allowed.py can ask without acting.
"""

from collections.abc import Container
from math import ceil
from random import Random

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.games import Phase
from sshgame.words import count

MOVES_BETWEEN_OFFERS = 20


def make_move(
    snapshot: Snapshot,
    seat: int,
    now: float,
    text: str,
    turn: int | None,
    random: Random,
    lag: float = 0.0,
) -> Snapshot:
    """Return the match after the move. Raises Refusal if it is malformed, illegal or late."""
    config = snapshot.match.config
    with rules_errors_as_refusals():
        parsed = config.game.parse(text)
        snapshot.check_unfinished()
        if turn is not None and turn != snapshot.match.turn:
            raise Refusal(
                RefusalCode.ILLEGAL, f"That move is not for this turn, {snapshot.match.turn}."
            )
        settled = config.game.resolve(config.options, seat, parsed, random)
        return snapshot.with_action(seat, config.game.format(settled), now, lag)


def resign(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match lost by this seat. Raises Refusal if it is over."""
    snapshot.check_unfinished()
    return snapshot.with_action(seat, ControlAction.RESIGN, now)


def check_abort(snapshot: Snapshot) -> None:
    """Raise Refusal if the match is over, is in a competition, or both have moved."""
    snapshot.check_unfinished()
    if snapshot.in_competition:
        raise Refusal(RefusalCode.ILLEGAL, "A competition has no abort. You can resign.")
    if snapshot.match.both_have_moved:
        raise Refusal(
            RefusalCode.ILLEGAL, "Both have moved, so it is too late to abort. You can resign."
        )


def abort(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match ended with no result. Raises Refusal."""
    check_abort(snapshot)
    return snapshot.with_action(seat, ControlAction.ABORT, now)


def grace_left(snapshot: Snapshot, seat: int, now: float, grace: float) -> float | None:
    """Seconds until an absent seat can be claimed against. None if it cannot."""
    match, left_time = snapshot.match, snapshot.seats[seat].left_time
    if left_time is None or match.outcome or match.config.clock.slow:
        return None
    return min(grace, max(0.0, left_time + grace - now))


def check_claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> None:
    """Raise Refusal unless the opponent has been away for all of the grace."""
    snapshot.check_unfinished()
    if snapshot.match.config.clock.slow:
        raise Refusal(
            RefusalCode.ILLEGAL, "Players come and go in a slow game. Only the clock ends it."
        )
    left = grace_left(snapshot, 1 - seat, now, grace)
    if left is None:
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent is still here.")
    if left > 0:
        raise Refusal(RefusalCode.ILLEGAL, f"Your opponent has {ceil(left)} s to come back.")


def claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> Snapshot:
    """Return the match won or, while it still can be, aborted. Raises Refusal."""
    check_claim(snapshot, seat, now, grace)
    action = ControlAction.ABORT if snapshot.can_abort else ControlAction.CLAIM
    return snapshot.with_action(seat, action, now)


def check_draw_offer(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal if the match is over, or this seat has offered too recently."""
    snapshot.check_unfinished()
    match = snapshot.match
    if match.draw_offer == seat:
        raise Refusal(RefusalCode.ILLEGAL, "Your offer of a draw stands.")
    last = match.offered_at[seat]
    if last is not None and (wait := last + MOVES_BETWEEN_OFFERS - sum(match.moves_made)) > 0:
        moves = count(wait, "more move")
        raise Refusal(RefusalCode.ILLEGAL, f"You can offer a draw again after {moves}.")


def offer_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match with the offer, or drawn if both have offered. Raises Refusal."""
    if snapshot.match.draw_offer == 1 - seat:
        return accept_draw(snapshot, seat, now)
    check_draw_offer(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.OFFER, now)


def check_draw_is_offered(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal unless the opponent's offer stands."""
    if snapshot.match.draw_offer != 1 - seat:
        raise Refusal(RefusalCode.ILLEGAL, "No draw is on offer.")


def accept_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match drawn. Raises Refusal."""
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.ACCEPT, now)


def decline_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match without the offer. Raises Refusal."""
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, ControlAction.DECLINE, now)


def stands_as_challenge(snapshot: Snapshot) -> bool:
    """Whether an offer outlasts its players' visits, as it does in a slow game between accounts."""
    accounts = all(seat.player_id and not seat.guest for seat in snapshot.seats)
    return accounts and snapshot.match.config.clock.slow


def check_rematch(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal if it is too early or too late to ask, or the opponent has left."""
    if snapshot.match.phase is not Phase.OVER:
        raise Refusal(RefusalCode.ILLEGAL, "Finish this match first.")
    if snapshot.in_competition:
        raise Refusal(RefusalCode.ILLEGAL, "A competition has no rematches. It pairs you itself.")
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    opponent = snapshot.seats[1 - seat]
    present = opponent.computer or (opponent.session_id and opponent.player_id)
    if not (present or stands_as_challenge(snapshot)):
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent has left.")


def check_not_blocked(opponent: SeatRow, kept_apart_from: Container[int]) -> None:
    """Raise Refusal if the two players are kept apart."""
    if opponent.player_id in kept_apart_from:
        raise Refusal(RefusalCode.FORBIDDEN, "There can be no rematch with this player.")


def ask_rematch(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match with this seat's wish noted. Raises Refusal."""
    check_rematch(snapshot, seat)
    return snapshot.with_seat(seat, wants_rematch=1)


def rematch_is_agreed(snapshot: Snapshot) -> bool:
    return all(seat.wants_rematch or seat.computer for seat in snapshot.seats)


def check_retract(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal unless an offer of this seat stands."""
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    if not (snapshot.match.draw_offer == seat or snapshot.seats[seat].wants_rematch):
        raise Refusal(RefusalCode.ILLEGAL, "You have no offer to take back.")


def retract(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """Return the match without the offer. Raises Refusal."""
    check_retract(snapshot, seat)
    if snapshot.match.outcome:
        return snapshot.with_seat(seat, wants_rematch=0)
    return snapshot.with_action(seat, ControlAction.RETRACT, now)


def player_to_block(snapshot: Snapshot, seat: int) -> int:
    """Return the opponent's id. Raises Refusal for a computer or an erased player."""
    opponent_id = snapshot.seats[1 - seat].player_id
    if opponent_id is None:
        raise Refusal(RefusalCode.ILLEGAL, "Only a player can be blocked.")
    return opponent_id


def player_to_report(opponent: SeatRow) -> int:
    """Return the opponent's id. Raises Refusal for a computer or an erased player."""
    if opponent.player_id is None:
        raise Refusal(RefusalCode.ILLEGAL, "Only a player can be reported.")
    return opponent.player_id
