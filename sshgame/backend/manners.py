"""Who may do what in a match. Each function returns the match's next version, or refuses."""

from collections.abc import Container, Mapping
from math import ceil
from random import Random

from sshgame.backend.deadlines import Lapse, next_deadline
from sshgame.backend.match import Word
from sshgame.backend.refusal import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.snapshot import Snapshot
from sshgame.games import Phase
from sshgame.store.queries.matches import SeatRow

MOVES_BETWEEN_OFFERS = 20


def check_unfinished(snapshot: Snapshot) -> None:
    if snapshot.match.outcome:
        raise Refusal(RefusalCode.ILLEGAL, "The match is over.")


def move(
    snapshot: Snapshot, seat: int, now: float, text: str, turn: int | None, random: Random
) -> Snapshot:
    config = snapshot.match.config
    with rules_errors_as_refusals():
        parsed = config.game.parse(text)
        check_unfinished(snapshot)
        if turn is not None and turn != snapshot.match.turn:
            raise Refusal(
                RefusalCode.ILLEGAL, f"That move is not for this turn, {snapshot.match.turn}."
            )
        settled = config.game.resolve(config.options, seat, parsed, random)
        return snapshot.with_action(seat, config.game.format(settled), now)


def resign(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    check_unfinished(snapshot)
    return snapshot.with_action(seat, Word.RESIGN, now)


def check_abort(snapshot: Snapshot) -> None:
    check_unfinished(snapshot)
    if snapshot.match.under_way:
        raise Refusal(
            RefusalCode.ILLEGAL, "Both have moved, so it is too late to abort. You can resign."
        )


def abort(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    check_abort(snapshot)
    return snapshot.with_action(seat, Word.ABORT, now)


def check_draw_offer(snapshot: Snapshot, seat: int) -> None:
    check_unfinished(snapshot)
    match = snapshot.match
    if match.draw_offer == seat:
        raise Refusal(RefusalCode.ILLEGAL, "Your offer of a draw stands.")
    last = match.offered_at[seat]
    if last is not None and (wait := last + MOVES_BETWEEN_OFFERS - sum(match.moves_made)) > 0:
        moves = "1 more move" if wait == 1 else f"{wait} more moves"
        raise Refusal(RefusalCode.ILLEGAL, f"You can offer a draw again after {moves}.")


def offer_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    """An offer that meets the opponent's offer is an agreement."""
    if snapshot.match.draw_offer == 1 - seat:
        return accept_draw(snapshot, seat, now)
    check_draw_offer(snapshot, seat)
    return snapshot.with_action(seat, Word.OFFER, now)


def check_draw_is_offered(snapshot: Snapshot, seat: int) -> None:
    if snapshot.match.draw_offer != 1 - seat:
        raise Refusal(RefusalCode.ILLEGAL, "No draw is on offer.")


def accept_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, Word.ACCEPT, now)


def decline_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    check_draw_is_offered(snapshot, seat)
    return snapshot.with_action(seat, Word.DECLINE, now)


def grace_left(snapshot: Snapshot, seat: int, now: float, grace: float) -> float | None:
    """Seconds until an absent seat can be claimed against. None if it cannot."""
    match, left_time = snapshot.match, snapshot.seats[seat].left_time
    if left_time is None or match.outcome or match.config.clock.slow:
        return None
    return min(grace, max(0.0, left_time + grace - now))


def check_claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> None:
    check_unfinished(snapshot)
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
    check_claim(snapshot, seat, now, grace)
    return snapshot.with_action(seat, Word.CLAIM if snapshot.match.under_way else Word.ABORT, now)


def check_rematch(snapshot: Snapshot, seat: int) -> None:
    if snapshot.match.phase is not Phase.OVER:
        raise Refusal(RefusalCode.ILLEGAL, "Finish this match first.")
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    opponent = snapshot.seats[1 - seat]
    if not (opponent.computer or opponent.session_id):
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent has left.")


def check_not_blocked(opponent: SeatRow, kept_apart_from: Container[int]) -> None:
    if opponent.player_id in kept_apart_from:
        raise Refusal(RefusalCode.FORBIDDEN, "There can be no rematch with this player.")


def ask_rematch(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    check_rematch(snapshot, seat)
    return snapshot.with_seat(seat, wants_rematch=1)


def player_to_block(snapshot: Snapshot, seat: int) -> int:
    opponent_id = snapshot.seats[1 - seat].player_id
    if opponent_id is None:
        raise Refusal(RefusalCode.ILLEGAL, "Only a player can be blocked.")
    return opponent_id


def enforce_deadlines(
    snapshot: Snapshot, now: float, drafts: Mapping[int, str], random: Random
) -> Snapshot:
    """Return the same snapshot if nothing is due."""
    while (deadline := next_deadline(snapshot)) and deadline.play_time <= now:
        seat = deadline.seats[0] if len(deadline.seats) == 1 else None
        if deadline.lapse is Lapse.SETUP:
            for late in deadline.seats:
                snapshot = _place_for(snapshot, late, now, drafts.get(late, ""), random)
        elif not snapshot.match.under_way:
            snapshot = snapshot.with_action(seat, Word.ABORT, now)
        else:
            word = Word.FLAG if deadline.lapse is Lapse.FLAG else Word.ABANDON
            snapshot = snapshot.with_action(seat, word, now)
    return snapshot


def _place_for(snapshot: Snapshot, seat: int, now: float, draft: str, random: Random) -> Snapshot:
    try:
        return move(snapshot, seat, now, draft, None, random)
    except Refusal:
        return move(snapshot, seat, now, "place random", None, random)
