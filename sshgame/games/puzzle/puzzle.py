"""A puzzle, the ships that a player has placed on it so far, and reading an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sshgame.games.base import Malformed, split_move
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.pencil import Pencil
from sshgame.games.salvo.report import Report
from sshgame.games.salvo.rules import Salvo
from sshgame.games.shooting.fleets import FLEETS, Layout, PlaceFleet, Placement, lay_out
from sshgame.games.squares import Square

FLEET_NAME = "classic"
FLEET = FLEETS[FLEET_NAME]
SHOTS_PER_ROUND = sum(ship.shots for ship in FLEET)
GRADE_NAMES = ("very easy", "easy", "fairly easy", "medium", "hard", "very hard", "hardest")
"""For grades 1 to 7, which are Monday's to Sunday's."""
MARKED_GRADES = (1, 2)
"""On these, the board starts with what each ship's own reports settle."""
Draft = tuple[Placement | None, ...]
"""Where each ship has been put, in the fleet's order."""
SHIP_NAMES = tuple(ship.name for ship in FLEET)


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


class PuzzleDeduction(Deduction):
    """It marks no square from two ships' reports together, and on most days none at all."""

    def __init__(self, rounds: Sequence[Report], grade: int) -> None:
        super().__init__(FLEET, rounds)
        self._marked = grade in MARKED_GRADES

    def water(self) -> set[Square]:
        return super().water() if self._marked else set()

    def hits(self) -> Mapping[Square, str | None]:
        fired = [shot for report in self.reports for shot in report.shots] if self._marked else []
        return {shot: ship for shot in fired if (ship := self.ship_certain_at(shot))}


def with_guess(pencil: Pencil, square: Square, guess: str) -> Pencil:
    """An empty guess rubs the square out. None is refused, since that would tell what is there."""
    return {at: each for at, each in {**pencil, square: guess}.items() if each}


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


def place_of(draft: Draft, ship: str) -> Placement | None:
    return draft[SHIP_NAMES.index(ship)]


def moved(draft: Draft, ship: str, placement: Placement | None) -> Draft:
    """With no placement, the ship is taken off the board."""
    return tuple(
        placement if name == ship else old for name, old in zip(SHIP_NAMES, draft, strict=True)
    )


def ships_by_square(draft: Draft) -> dict[Square, str]:
    placed = zip(SHIP_NAMES, draft, strict=True)
    return {square: name for name, placement in placed for square in placement or ()}


def unplaced(draft: Draft) -> list[str]:
    return [name for name in SHIP_NAMES if not place_of(draft, name)]


def as_move(draft: Draft) -> str:
    """Return the move that hands in a whole draft."""
    return str(PlaceFleet.of([placement for placement in draft if placement]))


def around_draft(pencilled: Deduction, draft: Draft, moving: str | None = None) -> Deduction:
    """Return what follows if the placed ships are right too, but for the one that is `moving`."""
    marks = ships_by_square(moved(draft, moving, None) if moving else draft)
    return pencilled.with_pencil({**pencilled.pencil, **marks})
