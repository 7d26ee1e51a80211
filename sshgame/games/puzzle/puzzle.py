"""A puzzle, and reading an answer to one."""

from dataclasses import dataclass

from sshgame.games.base import Malformed
from sshgame.games.notation import split_move
from sshgame.games.salvo.report import Report
from sshgame.games.salvo.rules import Salvo
from sshgame.games.shooting.fleets import FLEETS, Layout, PlaceFleet, Placement, lay_out
from sshgame.games.squares import Square

FLEET_NAME = "classic"
FLEET = FLEETS[FLEET_NAME]
SHOTS_PER_ROUND = sum(ship.shots for ship in FLEET)
GRADE_NAMES = ("very easy", "easy", "fairly easy", "medium", "hard", "very hard", "hardest")
"""For grades 1 to 7, which are Monday's to Sunday's."""


@dataclass(frozen=True, slots=True)
class Hint:
    ship: int
    """The index in the fleet of the ship whose places it narrows."""
    text: str
    squares: tuple[Square, ...]
    """Those to pick out on a board."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`answer` and `hints` are secret."""

    grade: int
    rounds: tuple[Report, ...]
    answer: Layout
    hints: tuple[Hint, ...]


def ends(placement: Placement) -> str:
    return f"{placement[0]}-{placement[-1]}"


def read_answer(text: str) -> Layout:
    """Return the fleet in a `place ...` move. Raises Malformed or Illegal."""
    verb, parts = split_move(text)
    if verb == "place" and parts:
        move = Salvo().parse(text)
        if isinstance(move, PlaceFleet):
            return lay_out(FLEET, move)
    raise Malformed(
        "An answer gives each ship's two ends, the longest ship first: "
        "place A1-E1 A2-D2 A3-C3 A4-B4."
    )
