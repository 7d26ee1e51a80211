"""The parts of the manual that Battleship and Salvo share, and their lessons' coach."""

from dataclasses import dataclass
from random import Random

from sshgame.games.base import Section, View
from sshgame.games.lesson import COACH, PUPIL, Lesson
from sshgame.games.shooting.fleets import FLEETS, SIZE, Ship
from sshgame.games.shooting.rules import Fire, ShootingView
from sshgame.games.squares import all_squares

COACH_FLEET = "place B2-F2 H4-H7 C6-E6 B9-C9"
SETUP_ADVICE = "This is your fleet. Move it with the arrows if you like, then press Enter."

_OPENING_MISSES = 7
"""A whole first salvo, so that the pupil keeps every gun through the opening."""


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


@dataclass(frozen=True, kw_only=True)
class ShootingLesson(Lesson):
    """The coach's shots depend on where the pupil's ships lie."""

    coach_hits: int
    """How many squares of the pupil's first ship the coach hits. Every other shot misses."""

    def coach_move(self, view: View, steps_done: int) -> str:
        assert isinstance(view, ShootingView)
        layout = view.layouts[PUPIL]
        assert layout is not None
        ship_squares = {square for placement in layout for square in placement}
        water = [square for square in all_squares(SIZE) if square not in ship_squares]
        Random(0).shuffle(water)
        plan = (
            water[:_OPENING_MISSES] + list(layout[0][: self.coach_hits]) + water[_OPENING_MISSES:]
        )
        tried = view.tried_by(COACH)
        untried = [square for square in plan if square not in tried]
        return str(Fire(tuple(untried[: view.allowance[COACH]])))

    def is_wanted(self, move: object, wanted: object) -> bool:
        """A salvo's squares may come in any order."""
        assert isinstance(wanted, Fire)
        return isinstance(move, Fire) and sorted(move.squares) == sorted(wanted.squares)
