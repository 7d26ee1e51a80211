"""Who may do what in a match. Each function returns the match's next version, or refuses."""

from collections.abc import Mapping
from math import ceil
from random import Random

from sshgame.backend.deadlines import Lapse, next_deadline
from sshgame.backend.match import Word
from sshgame.backend.refusal import Refusal, RefusalCode, refusing_by_the_rules
from sshgame.backend.snapshot import Snapshot
from sshgame.games import Phase

MOVES_BETWEEN_OFFERS = 20


def _require_unfinished(snapshot: Snapshot) -> None:
    if snapshot.match.outcome:
        raise Refusal(RefusalCode.ILLEGAL, "The match is over.")


def move(
    snapshot: Snapshot, seat: int, now: float, text: str, turn: int | None, random: Random
) -> Snapshot:
    config = snapshot.match.config
    with refusing_by_the_rules():
        parsed = config.game.parse(text)
        _require_unfinished(snapshot)
        if turn is not None and turn != snapshot.match.turn:
            raise Refusal(
                RefusalCode.ILLEGAL, f"That move is not for this turn, {snapshot.match.turn}."
            )
        settled = config.game.resolve(config.options, seat, parsed, random)
        return snapshot.with_action(seat, config.game.format(settled), now)


def resign(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    _require_unfinished(snapshot)
    return snapshot.with_action(seat, Word.RESIGN, now)


def abort(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    _require_unfinished(snapshot)
    if snapshot.match.under_way:
        raise Refusal(
            RefusalCode.ILLEGAL, "Both have moved, so it is too late to abort. You can resign."
        )
    return snapshot.with_action(seat, Word.ABORT, now)


def draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    _require_unfinished(snapshot)
    match = snapshot.match
    if match.draw_offer == 1 - seat:
        return snapshot.with_action(seat, Word.ACCEPT, now)
    if match.draw_offer == seat:
        raise Refusal(RefusalCode.ILLEGAL, "Your offer of a draw stands.")
    last = match.offered_at[seat]
    if last is not None and (wait := last + MOVES_BETWEEN_OFFERS - sum(match.moves_made)) > 0:
        moves = "1 more move" if wait == 1 else f"{wait} more moves"
        raise Refusal(RefusalCode.ILLEGAL, f"You can offer a draw again after {moves}.")
    return snapshot.with_action(seat, Word.OFFER, now)


def decline_draw(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    if snapshot.match.draw_offer != 1 - seat:
        raise Refusal(RefusalCode.ILLEGAL, "No draw is on offer.")
    return snapshot.with_action(seat, Word.DECLINE, now)


def grace_left(snapshot: Snapshot, seat: int, now: float, grace: float) -> float | None:
    """Seconds until an absent seat can be claimed against. None if it cannot."""
    match, left_time = snapshot.match, snapshot.seats[seat].left_time
    if left_time is None or match.outcome or match.config.clock.slow:
        return None
    return min(grace, max(0.0, left_time + grace - now))


def claim(snapshot: Snapshot, seat: int, now: float, grace: float) -> Snapshot:
    _require_unfinished(snapshot)
    if snapshot.match.config.clock.slow:
        raise Refusal(
            RefusalCode.ILLEGAL, "Players come and go in a slow game. Only the clock ends it."
        )
    left = grace_left(snapshot, 1 - seat, now, grace)
    if left is None:
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent is still here.")
    if left > 0:
        raise Refusal(RefusalCode.ILLEGAL, f"Your opponent has {ceil(left)} s to come back.")
    return snapshot.with_action(seat, Word.CLAIM if snapshot.match.under_way else Word.ABORT, now)


def ask_rematch(snapshot: Snapshot, seat: int, now: float) -> Snapshot:
    if snapshot.match.phase is not Phase.OVER:
        raise Refusal(RefusalCode.ILLEGAL, "Finish this match first.")
    if snapshot.header.rematch_id:
        raise Refusal(RefusalCode.ILLEGAL, "The rematch has begun.")
    opponent = snapshot.seats[1 - seat]
    if not (opponent.computer or opponent.session_id):
        raise Refusal(RefusalCode.ILLEGAL, "Your opponent has left.")
    return snapshot.with_seat(seat, wants_rematch=1)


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
