"""What follows for certain from the announcements, and a player's own guesses.

None of it is odds, or advice. A guess is kept by its ship's origin, so it follows the ship.
"""

from collections import Counter

from sshgame.games.base import Illegal, Malformed, quoted
from sshgame.games.flagship.arranging import VALUE_KEYS
from sshgame.games.flagship.board import (
    FLAGSHIP,
    QUIET_MOVES_TO_DRAW,
    RANKS,
    SIZE,
    SUBMARINE,
    Move,
    Piece,
    beats,
    rank_name,
)
from sshgame.games.flagship.view import FlagshipView
from sshgame.games.squares import Square, parse_square
from sshgame.words import count

DRAW_WARNING_MOVES = 20
"""The draw is announced from this many moves before it."""
_VALUES = {
    **VALUE_KEYS,
    str(FLAGSHIP): FLAGSHIP,
    **{rank.name.lower(): value for value, rank in RANKS.items()},
}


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
    return f"Draw in {count(left, 'move')}, unless one attacks."


def read_guesses(view: FlagshipView, note: str) -> dict[Square, int]:
    """Return each guess by the square that its ship is on, while its value is still unknown."""
    by_origin = dict(mark.split("=") for mark in note.split())
    return {
        square: int(by_origin[str(piece.origin)])
        for square, piece in view.board.items()
        if by_origin and piece.value is None and str(piece.origin) in by_origin
    }


def check_unknown_ship(view: FlagshipView, square: Square) -> None:
    """Raise Malformed or Illegal unless the square has a ship to guess about."""
    piece = view.board.get(parse_square(str(square), SIZE))
    if piece is None or piece.seat == view.seat:
        raise Illegal(f"There is no enemy ship on {square}.")
    if piece.value:
        raise Illegal(f"{square} is known to be a {rank_name(piece.value)}.")


def write_guess(view: FlagshipView, note: str, square: Square, typed: str) -> str:
    """Return the note with a guess, or with nothing typed without it. Raises RulesError."""
    check_unknown_ship(view, square)
    guesses = read_guesses(view, note)
    guesses.pop(square, None)
    if typed:
        value = _VALUES.get(" ".join(typed.lower().split()))
        if value is None:
            values = ", ".join(map(str, RANKS))
            raise Malformed(f"{quoted(typed)} is not a ship's value. They are {values}.")
        if value not in hidden_values(view, view.board[square].seat):
            raise Illegal(f"Every {rank_name(value)} of theirs is already known or sunk.")
        guesses[square] = value
    return " ".join(f"{view.board[at].origin}={value}" for at, value in sorted(guesses.items()))
