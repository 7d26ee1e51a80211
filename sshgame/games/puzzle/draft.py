"""The ships that a player has placed so far, and what they leave for the others."""

from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.shooting.fleets import PlaceFleet, Placement
from sshgame.games.squares import Square

Draft = tuple[Placement | None, ...]
"""Where each ship has been put, in the fleet's order."""
SHIP_NAMES = tuple(ship.name for ship in FLEET)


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
