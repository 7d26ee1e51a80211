"""What a player must not miss: an absent opponent, an offer, a first move that is overdue."""

from collections.abc import Iterator
from math import ceil

from sshgame.durations import HOUR, MINUTE, tight_duration
from sshgame.games import SEATS, Phase
from sshgame.tui.games.base import MatchSource, name_of

_FIRST_MOVE_WARNING_SECONDS = 30


def _step(seconds: float) -> int:
    """A countdown changes seldom, since every change is a packet to send."""
    return 1 if seconds <= MINUTE else 10 if seconds <= 3 * HOUR else HOUR


def countdown(seconds: float) -> str:
    step = _step(seconds)
    shown = max(ceil(seconds / step), 0) * step
    if step < HOUR:
        return f"{shown // MINUTE}:{shown % MINUTE:02}"
    return tight_duration(shown)


def until_change(seconds: float) -> float:
    return seconds % _step(seconds) or _step(seconds)


def _first_move_left(handle: MatchSource) -> float | None:
    return handle.opening_left() if handle.view.game.phase is Phase.PLAY else None


def alert_countdowns(handle: MatchSource) -> list[float]:
    """The seconds left of each countdown that may change an alert."""
    countdowns = [*map(handle.grace_left, SEATS), _first_move_left(handle)]
    return [left for left in countdowns if left]


def alerts(handle: MatchSource) -> Iterator[str]:
    view = handle.view
    if view.why_unrated and (view.game.phase is Phase.SETUP or view.game.outcome):
        yield view.why_unrated
    for seat, player in enumerate(view.players):
        grace = None if seat == view.seat else handle.grace_left(seat)
        if grace is not None and (grace or not view.playing):
            yield f"{player.name} is disconnected ({countdown(grace)} left)."
        elif grace is not None:
            way_out = "claim the win" if view.claim_wins else "end the match"
            yield f"{player.name} is disconnected. Wait, or press w to {way_out}."
    if view.playing and view.draw_offer == view.seat:
        yield "Draw offered. Esc to take it back."
    elif view.playing and view.draw_offer is not None:
        yield f"{name_of(view, view.draw_offer)} offers a draw. Esc to answer."
    left = _first_move_left(handle) if view.your_move else None
    if left is not None and left <= _FIRST_MOVE_WARNING_SECONDS:
        otherwise = "you lose" if view.in_competition else "the match is aborted"
        yield f"Move within {countdown(left)}, or {otherwise}."
    if view.game.outcome and view.seat is not None and not view.rematch_id:
        other = view.players[1 - view.seat]
        if not (other.present or view.config.clock.slow):
            yield f"{other.name} has left."
        elif view.wants_rematch[1 - view.seat]:
            yield f"{other.name} wants a rematch."
        elif view.wants_rematch[view.seat]:
            yield "Rematch offered. m to take it back."
