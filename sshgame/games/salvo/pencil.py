"""A player's own guesses about the enemy's squares, and the note that stores them."""

from collections.abc import Mapping

from sshgame.games.base import Malformed, quoted
from sshgame.games.shooting.fleets import SIZE, Fleet
from sshgame.games.squares import Square, all_squares

Pencil = Mapping[Square, str]
"""For each marked square, a ship's name or WATER."""
WATER = "water"

_SQUARES = {str(square): square for square in all_squares(SIZE)}
_FIRST_RELEASE_LETTERS = {"carrier": "a", "destroyer-2": "e", WATER: "~"}


def write_pencil(pencil: Pencil) -> str:
    return " ".join(f"{square}={guess}" for square, guess in pencil.items())


def read_pencil(note: str, fleet: Fleet) -> dict[Square, str]:
    """Read "B7=cruiser", or "B7c" as the first release stored it. Anything else is skipped."""
    guesses = [*(ship.name for ship in fleet), WATER]
    by_letter = {_FIRST_RELEASE_LETTERS.get(guess, guess[0]): guess for guess in guesses}
    pencil = {}
    for mark in note.split():
        name, _, guess = mark.partition("=")
        if not guess:
            name, guess = mark[:-1], by_letter.get(mark[-1], "")
        if name in _SQUARES and guess in guesses:
            pencil[_SQUARES[name]] = guess
    return pencil


def find_ship(typed: str, fleet: Fleet, *, or_water: bool = False) -> str:
    """Return the name that is typed, or the only one that begins so. Raises Malformed."""
    names = [ship.name for ship in fleet] + ([WATER] if or_water else [])
    wanted = "-".join(typed.lower().split())
    found = [name for name in names if name == wanted]
    found = found or [name for name in names if wanted and name.startswith(wanted)]
    if len(found) != 1:
        raise Malformed(
            f"{quoted(typed)} is not one ship. Choose from: {', '.join(found or names)}."
        )
    return found[0]
