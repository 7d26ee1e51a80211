"""The parts of the manual that Battleship and Salvo share."""

from sshgame.games.base import Section
from sshgame.games.shooting.fleets import FLEETS, Ship

SETTING_UP = Section(
    "Setting up",
    (
        "Hide your ships on a grid of 10 by 10. Each lies straight, across or down. "
        "Ships may touch, but never share a square.",
        "With the option 'touching no', ships may not meet, even at a corner. "
        "So the squares around a ship are water.",
    ),
)


def describe_fleets(*, with_guns: bool) -> tuple[str, ...]:
    """Return a line for each fleet, such as "classic: battleship 5, cruiser 4, ..."."""
    return tuple(
        f"{name}: " + ", ".join(_describe_ship(ship, with_guns) for ship in fleet)
        for name, fleet in FLEETS.items()
    )


def _describe_ship(ship: Ship, with_guns: bool) -> str:
    text = f"{ship.name.partition('-')[0]} {ship.length}"
    return f"{text} ({ship.shots})" if with_guns else text
