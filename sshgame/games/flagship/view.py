"""What a player or a spectator is told of a Flagship match."""

from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from sshgame.games.base import SEATS, View
from sshgame.games.flagship.board import Board
from sshgame.games.json_types import BySeat, Count, SeatJson, SquareJson
from sshgame.games.squares import Square


class AttackJson(TypedDict):
    target: SquareJson
    attacker: Count
    defender: Count
    removed: Annotated[list[SquareJson], Meta(min_length=1, max_length=2)]


# Not a class, because "from" is a keyword.
MoveJson = TypedDict(
    "MoveJson",
    {"seat": SeatJson, "from": SquareJson, "to": SquareJson, "attack": AttackJson | None},
)


class FlagshipViewJson(TypedDict):
    occupied: NotRequired[BySeat[list[SquareJson]]]


@dataclass(frozen=True, slots=True)
class Attack:
    target: Square
    attacker: int
    defender: int
    removed: tuple[Square, ...]

    def as_json(self) -> AttackJson:
        return {
            "target": str(self.target),
            "attacker": self.attacker,
            "defender": self.defender,
            "removed": [str(square) for square in self.removed],
        }


@dataclass(frozen=True, slots=True)
class MoveEvent:
    seat: int
    start: Square
    end: Square
    attack: Attack | None

    def as_json(self) -> MoveJson:
        attack = self.attack.as_json() if self.attack else None
        return {"seat": self.seat, "from": str(self.start), "to": str(self.end), "attack": attack}


@dataclass(frozen=True, slots=True)
class FlagshipView(View):
    events: tuple[MoveEvent, ...]
    board: Board
    """In the order of the squares: any other order could betray values."""
    losses: tuple[tuple[int, ...], ...]
    """The values that each seat has lost."""
    quiet_moves: int

    def extra_json(self) -> FlagshipViewJson:
        if not self.turn:
            return {}
        pieces = self.board.items()
        return {"occupied": [[str(at) for at, p in pieces if p.seat == seat] for seat in SEATS]}
