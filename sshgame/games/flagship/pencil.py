"""A player's guesses. Each is kept by its ship's origin, so it follows the ship."""

from sshgame.games.base import Illegal, Malformed, quoted
from sshgame.games.flagship.arranging import VALUE_KEYS
from sshgame.games.flagship.board import FLAGSHIP, RANKS, SIZE, rank_name
from sshgame.games.flagship.deduction import hidden_values
from sshgame.games.flagship.view import FlagshipView
from sshgame.games.squares import Square, parse_square

_VALUES = {
    **VALUE_KEYS,
    str(FLAGSHIP): FLAGSHIP,
    **{rank.name.lower(): value for value, rank in RANKS.items()},
}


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
