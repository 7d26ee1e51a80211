"""The script of a game's first lesson. `LessonRun` plays it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sshgame.games.base import View

PUPIL, COACH = 0, 1
"""The seats."""


class Step(NamedTuple):
    move: str
    """The move that the pupil must make, in the notation."""
    advice: str
    """Shown until the pupil has made that move and the coach has replied."""
    reply: str = ""
    """The coach's next move, unless the lesson overrides `coach_move`."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A short match under the default options, which the pupil wins with the last step."""

    setups: Mapping[int, str]
    """By seat. The pupil chooses their own if it is left out."""
    setup_advice: str = ""
    """Shown while the pupil sets up."""
    opening: tuple[str, ...] = ()
    """Moves made for the pupil to keep the lesson short. They need `coach_move` overridden."""
    steps: tuple[Step, ...]
    conclusion: str

    def coach_move(self, view: View, steps_done: int) -> str:
        """Return the coach's next move in the notation. The view is the pupil's."""
        return self.steps[steps_done - 1].reply

    def is_wanted(self, move: object, wanted: object) -> bool:
        """Return whether the pupil's move does what the step's does. Both are parsed."""
        return move == wanted
