"""Salvo's pencil, and what is known of the enemy as the JSON protocol gives it."""

from collections.abc import Iterable
from typing import TypedDict

from sshgame.games.base import Illegal
from sshgame.games.json_types import Count, SquareJson
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.pencil import WATER, Pencil, read_pencil
from sshgame.games.squares import Square


class SalvoShipJson(TypedDict):
    name: str
    rounds: list[Count]
    open: list[SquareJson]
    certain: list[SquareJson]


class SalvoKnowledgeJson(TypedDict):
    ships: list[SalvoShipJson]
    water: list[SquareJson]
    pencil: dict[str, str]


def _objection(known: Deduction, square: Square, guess: str) -> str | None:
    ships = known.ships_open_at(square)
    if not ships:
        return f"{square} is water for certain."
    if ship := known.ship_certain_at(square):
        return f"{square} is the {ship} for certain."
    if guess != WATER and guess not in ships:
        return f"The reports rule out the {guess} at {square}."
    return None


def with_note(known: Deduction, note: str) -> Deduction:
    """Return what follows from a note's pencil marks, less those that the reports have settled."""
    marks = read_pencil(note, known.fleet).items()
    return known.with_pencil({at: guess for at, guess in marks if not _objection(known, at, guess)})


def with_mark(known: Deduction, pencil: Pencil, square: Square, guess: str) -> dict[Square, str]:
    """Return the pencil with one more mark, or with no guess one fewer. `known` has no pencil.

    Raises Illegal for a mark that the reports have settled, either way.
    """
    if not guess:
        return {at: old for at, old in pencil.items() if at != square}
    if objection := _objection(known, square, guess):
        raise Illegal(objection)
    return {**pencil, square: guess}


def _names(squares: Iterable[Square]) -> list[str]:
    return [str(square) for square in sorted(squares)]


def knowledge_json(deduction: Deduction) -> SalvoKnowledgeJson:
    return {
        "ships": [
            {
                "name": ship.name,
                "rounds": deduction.rounds_that_hit(ship.name),
                "open": _names(deduction.open_squares(ship.name)),
                "certain": _names(deduction.certain_squares(ship.name)),
            }
            for ship in deduction.fleet
        ],
        "water": _names(deduction.water()),
        "pencil": {str(square): guess for square, guess in deduction.pencil.items()},
    }
