"""Where a Salvo ship can lie, and the pencil marks, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sshgame.games import Square
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.pencil import Pencil
from sshgame.games.shooting.fleets import Placement
from sshgame.plain.games.shooting import ship_name_in_words
from sshgame.words import count, listed

MOST_PLACES_READ = 12
"""With more than these, the open squares are read row by row."""


def _ends(placement: Placement) -> str:
    return f"{placement[0]} to {placement[-1]}" if len(placement) > 1 else str(placement[0])


def _rows(squares: Iterable[Square]) -> Iterator[str]:
    in_order = sorted(squares, key=lambda square: (square.row, square.column))
    for row, in_row in groupby(in_order, key=lambda square: square.row):
        runs = groupby(enumerate(in_row), key=lambda pair: pair[1].column - pair[0])
        stretches = [_ends(tuple(square for _, square in run)) for _, run in runs]
        yield f"Row {row + 1}: {', '.join(stretches)}."


def ship_summary(deduction: Deduction, ship: str) -> str:
    title, rounds = ship_name_in_words(ship).capitalize(), deduction.rounds_that_hit(ship)
    state = f"hit in round{'s' * (len(rounds) > 1)} {listed(rounds)}" if rounds else "not hit"
    if ship in deduction.sunk:
        state = f"sunk, {state}"
    places = count(len(deduction.places(ship)), "place fits", "places fit")
    return f"{title}: {state}. {places}{' with your pencil marks' if deduction.pencil else ''}."


def describe_ship(deduction: Deduction, ship: str) -> list[str]:
    """Return the rounds that hit a ship, and where that leaves it."""
    lines, places = [ship_summary(deduction, ship)], deduction.places(ship)
    if not places:
        return [*lines, "So one of the marks is wrong. Type pencil to hear them."]
    if len(places) > MOST_PLACES_READ:
        lines += ["Its open squares:", *_rows(deduction.open_squares(ship))]
    else:
        lines.append(f"It lies at {listed(map(_ends, places), 'or')}.")
    if len(places) > 1 and (certain := deduction.certain_squares(ship)):
        lines.append(f"Each place has {listed(sorted(certain))}.")
    return lines


def describe_pencil(pencil: Pencil) -> list[str]:
    lines = []
    for guess in sorted(set(pencil.values())):
        squares = sorted(square for square in pencil if pencil[square] == guess)
        lines.append(f"Pencilled as {ship_name_in_words(guess)}: {listed(squares)}.")
    return lines or ["Nothing is pencilled. For example: pencil B7 water."]


def describe_square(deduction: Deduction, square: Square) -> str:
    """Return which ships are left open at a square."""
    ships = deduction.ships_open_at(square)
    if ship := deduction.ship_certain_at(square):
        return f"The {ship_name_in_words(ship)} must be there."
    return f"Open to: {listed(map(ship_name_in_words, ships))}."
