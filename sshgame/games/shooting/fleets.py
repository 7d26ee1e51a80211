"""The fleets of Battleship and Salvo, and where their ships may lie."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from sshgame.games.base import Illegal, Option, Options
from sshgame.games.squares import Square, all_squares

SIZE = 10
KEEP_APART = "No touching, even at corners."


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
    "ten": (
        Ship("battleship", 4, 1),
        *(Ship(f"cruiser-{number}", 3, 1) for number in (1, 2)),
        *(Ship(f"destroyer-{number}", 2, 1) for number in (1, 2, 3)),
        *(Ship(f"patrol-{number}", 1, 1) for number in (1, 2, 3, 4)),
    ),
}

FLEET_OPTION = Option(
    "fleet",
    {name: "ships of " + ", ".join(str(s.length) for s in fleet) for name, fleet in FLEETS.items()},
)
TOUCHING_OPTION = Option(
    "touching",
    {"yes": "ships may touch", "no": "ships may not meet, even at a corner"},
    added_later=True,
)


def ships_may_touch(options: Options) -> bool:
    return options["touching"] == "yes"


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
    headings = ((1, 0), (0, 1)) if length > 1 else ((1, 0),)
    return tuple(
        tuple(start.shifted(across * step, down * step) for step in range(length))
        for across, down in headings
        for start in all_squares(SIZE)
        if start.shifted(across * (length - 1), down * (length - 1)).within(SIZE)
    )


def surroundings(placement: Placement) -> frozenset[Square]:
    """Return the squares of the board that meet a ship at a side or a corner."""
    steps = (-1, 0, 1)
    near = {at.shifted(across, down) for at in placement for across in steps for down in steps}
    return frozenset(square for square in near.difference(placement) if square.within(SIZE))


@cache
def _placements_by_ends(length: int) -> dict[tuple[Square, Square], Placement]:
    return {(placement[0], placement[-1]): placement for placement in all_placements(length)}


def placement_between(bow: Square, stern: Square) -> Placement:
    """Return the squares from one end of a ship to the other. Raises KeyError if no ship fits."""
    length = abs(bow.row - stern.row) + abs(bow.column - stern.column) + 1
    return _placements_by_ends(length)[min(bow, stern), max(bow, stern)]


def lay_out(fleet: Fleet, move: PlaceFleet, *, may_touch: bool = True) -> Layout:
    """Return the squares of each ship, or raise Illegal with what is wrong."""
    if len(move.ends) != len(fleet):
        order = ", ".join(f"{ship.name} {ship.length}" for ship in fleet)
        raise Illegal(
            f"This fleet has {len(fleet)} ships, in this order: {order}. "
            "Write each as its two ends, such as A1-E1."
        )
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
        if not may_touch and (met := surroundings(placement) & taken.keys()):
            raise Illegal(
                f"The {ship.name} may not touch the {taken[min(met)].name} at {min(met)}."
            )
        taken |= dict.fromkeys(placement, ship)
        layout.append(placement)
    return tuple(layout)


def random_layout(fleet: Fleet, random: Random, *, may_touch: bool = True) -> Layout:
    """Return a layout drawn uniformly from all the legal ones."""
    if not may_touch:
        return _random_spaced_layout(fleet, random)
    # Drawing only the colliding ship again would favour some layouts over others.
    while True:
        layout = tuple(random.choice(all_placements(ship.length)) for ship in fleet)
        squares = [square for placement in layout for square in placement]
        if len(set(squares)) == len(squares):
            return layout


def _bits(squares: Iterable[Square]) -> int:
    return sum(1 << (square.row * SIZE + square.column) for square in squares)


@cache
def _footprints(length: int) -> tuple[tuple[Placement, int, int], ...]:
    """Each placement, with its squares as bits, and the squares that it closes to other ships."""
    return tuple(
        (placement, _bits(placement), _bits(surroundings(placement).union(placement)))
        for placement in all_placements(length)
    )


def _random_spaced_layout(fleet: Fleet, random: Random) -> Layout:
    # Only one draw of ten ships in 4,000 is legal, so a draw stops at its first fault.
    choices = [_footprints(ship.length) for ship in fleet]
    while True:
        layout, closed = [], 0
        for footprints in choices:
            placement, squares, closes = footprints[int(random.random() * len(footprints))]
            if squares & closed:
                break
            layout.append(placement)
            closed |= closes
        else:
            return tuple(layout)


def move_ship(
    layout: Layout, ship: int, placement: Placement, random: Random, *, may_touch: bool
) -> Layout:
    """Return a legal layout with that ship there. Those in its way go to random free places."""

    def closed_by(squares: Placement) -> set[Square]:
        return set(squares) if may_touch else set(squares) | surroundings(squares)

    in_the_way = closed_by(placement)
    kept = {
        n: other for n, other in enumerate(layout) if n != ship and in_the_way.isdisjoint(other)
    }
    placed = {**kept, ship: placement}
    while homeless := [n for n in range(len(layout)) if n not in placed]:
        closed = set().union(*map(closed_by, placed.values()))
        length = len(layout[homeless[0]])
        if free := [each for each in all_placements(length) if closed.isdisjoint(each)]:
            placed[homeless[0]] = random.choice(free)
        else:
            # Ten ships kept apart can leave no room for a long one, so another moves too.
            del placed[random.choice([n for n in placed if n != ship])]
    return tuple(placed[n] for n in range(len(layout)))
