"""What follows for certain from the announcements. None of it is odds, or advice."""

from collections import Counter

from sshgame.games.flagship.board import (
    FLAGSHIP,
    QUIET_MOVES_TO_DRAW,
    RANKS,
    SUBMARINE,
    Move,
    Piece,
    beats,
    rank_name,
)
from sshgame.games.flagship.view import FlagshipView

DRAW_WARNING_MOVES = 20
"""The draw is announced from this many moves before it."""


def hidden_values(view: FlagshipView, seat: int) -> Counter[int]:
    """Return how many of a seat's unknown ships have each value, the highest value first."""
    seen = [piece.value for piece in view.board.values() if piece.seat == seat and piece.value]
    seen += view.losses[seat]
    left = ((value, rank.number - seen.count(value)) for value, rank in RANKS.items())
    return Counter({value: number for value, number in left if number})


def possible_values(view: FlagshipView, piece: Piece) -> list[int]:
    """Return the values that a ship can still have, the highest first."""
    return [piece.value] if piece.value else list(hidden_values(view, piece.seat))


def attack_result(view: FlagshipView, move: Move) -> str | None:
    """Return "wins", "loses" or "both sink" for the viewer's legal attack, if that is certain."""
    assert move.target
    own = view.board[move.start].value
    if own is None:
        return None
    results = {
        "wins" if beats(own, other) else "loses" if beats(other, own) else "both sink"
        for other in possible_values(view, view.board[move.target])
    }
    return results.pop() if len(results) == 1 else None


def attack_warning(view: FlagshipView, move: Move) -> str | None:
    """Return a sentence if the viewer's legal attack is certain to lose."""
    if move.target is None or attack_result(view, move) != "loses":
        return None
    own, others = view.board[move.start].value, possible_values(view, view.board[move.target])
    assert own
    if own == FLAGSHIP:
        return f"Their {rank_name(SUBMARINE)} would take your Flagship, and win the match."
    if len(others) == 1:
        return f"Your {rank_name(own)} would lose to their {rank_name(others[0])}."
    return f"Your {rank_name(own)} would lose to any value that {move.target} can still have."


def moves_to_draw(view: FlagshipView) -> int:
    """Return how many more moves without an attack, by both sides together, draw the match."""
    return QUIET_MOVES_TO_DRAW - view.quiet_moves


def draw_warning(view: FlagshipView) -> str | None:
    """Return a sentence if the draw is near."""
    left = moves_to_draw(view)
    if view.outcome or left > DRAW_WARNING_MOVES:
        return None
    return f"Draw in {left} {'move' if left == 1 else 'moves'}, unless one attacks."
