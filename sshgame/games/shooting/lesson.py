"""The coach of Battleship and Salvo, whose shots depend on where the pupil's ships lie."""

from dataclasses import dataclass
from random import Random

from sshgame.games.base import View
from sshgame.games.lesson import COACH, PUPIL, Lesson
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, ShootingView
from sshgame.games.squares import all_squares

COACH_FLEET = "place B2-F2 H4-H7 C6-E6 B9-C9"
SETUP_ADVICE = "This is your fleet. Move it with the arrows if you like, then press Enter."

_OPENING_MISSES = 7
"""A whole first salvo, so that the pupil keeps every gun through the opening."""


@dataclass(frozen=True, kw_only=True)
class ShootingLesson(Lesson):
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
