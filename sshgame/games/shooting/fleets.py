"""The fleets of Battleship and Salvo, and where their ships may lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from sshgame.games.base import Illegal, Option
from sshgame.games.squares import Square, all_squares

SIZE = 10


class Ship(NamedTuple):
    name: str
    length: int
    shots: int


Fleet = tuple[Ship, ...]
Placement = tuple[Square, ...]
"""The squares that one ship lies on, from the top left."""
Layout = tuple[Placement, ...]
"""A placement for each ship, in the fleet's order."""

FLEETS: dict[str, Fleet] = {
    "classic": (
        Ship("battleship", 5, 3),
        Ship("cruiser", 4, 2),
        Ship("submarine", 3, 1),
        Ship("destroyer", 2, 1),
    ),
    "twin": (
        Ship("battleship", 5, 3),
        Ship("cruiser", 3, 2),
        Ship("destroyer-1", 2, 1),
        Ship("destroyer-2", 2, 1),
    ),
    "five": (
        Ship("carrier", 5, 1),
        Ship("battleship", 4, 1),
        Ship("cruiser", 3, 1),
        Ship("submarine", 3, 1),
        Ship("destroyer", 2, 1),
    ),
}

FLEET_OPTION = Option(
    "fleet",
    {name: "ships of " + ", ".join(str(s.length) for s in fleet) for name, fleet in FLEETS.items()},
)


@dataclass(frozen=True, slots=True)
class PlaceFleet:
    ends: tuple[tuple[Square, Square], ...]

    @classmethod
    def of(cls, layout: Sequence[Placement]) -> "PlaceFleet":
        return cls(tuple((placement[0], placement[-1]) for placement in layout))

    def __str__(self) -> str:
        return "place " + " ".join(f"{bow}-{stern}" for bow, stern in self.ends)


@cache
def all_placements(length: int) -> tuple[Placement, ...]:
    return tuple(
        tuple(start.shifted(across * step, down * step) for step in range(length))
        for across, down in ((1, 0), (0, 1))
        for start in all_squares(SIZE)
        if start.shifted(across * (length - 1), down * (length - 1)).within(SIZE)
    )


@cache
def _placements_by_ends(length: int) -> dict[tuple[Square, Square], Placement]:
    return {(placement[0], placement[-1]): placement for placement in all_placements(length)}


def placement_between(bow: Square, stern: Square) -> Placement:
    """Return the squares from one end of a ship to the other. Raises KeyError if no ship fits."""
    length = abs(bow.row - stern.row) + abs(bow.column - stern.column) + 1
    return _placements_by_ends(length)[min(bow, stern), max(bow, stern)]


def lay_out(fleet: Fleet, move: PlaceFleet) -> Layout:
    """Return the squares of each ship, or raise Illegal with what is wrong."""
    if len(move.ends) != len(fleet):
        order = ", ".join(f"{ship.name} {ship.length}" for ship in fleet)
        raise Illegal(f"This fleet has {len(fleet)} ships, in this order: {order}.")
    layout = []
    taken: dict[Square, Ship] = {}
    for ship, (bow, stern) in zip(fleet, move.ends, strict=True):
        if not (bow.within(SIZE) and stern.within(SIZE)):
            raise Illegal(f"The {ship.name} is off the edge.")
        if bow.column != stern.column and bow.row != stern.row:
            raise Illegal(f"The {ship.name} must lie straight across or down, not {bow}-{stern}.")
        placement = _placements_by_ends(ship.length).get((min(bow, stern), max(bow, stern)))
        if placement is None:
            raise Illegal(f"The {ship.name} is {ship.length} long, and {bow}-{stern} is not.")
        for square in placement:
            if square in taken:
                raise Illegal(f"The {ship.name} overlaps the {taken[square].name} at {square}.")
            taken[square] = ship
        layout.append(placement)
    return tuple(layout)


def random_layout(fleet: Fleet, random: Random) -> Layout:
    # Drawing only the colliding ship again would favour some layouts over others.
    while True:
        layout = tuple(random.choice(all_placements(ship.length)) for ship in fleet)
        squares = [square for placement in layout for square in placement]
        if len(set(squares)) == len(squares):
            return layout
