"""Battleship: one shot a turn, answered with miss, hit or sunk."""

from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from sshgame.games.base import (
    Ending,
    Endings,
    Malformed,
    Option,
    Outcome,
    PlaceRandom,
    Preset,
    Reason,
)
from sshgame.games.battleship.teaching import LESSON, MANUAL
from sshgame.games.json_types import SeatJson, SquareJson
from sshgame.games.shooting.fleets import (
    FLEET_OPTION,
    SIZE,
    TOUCHING_OPTION,
    PlaceFleet,
    surroundings,
)
from sshgame.games.shooting.rules import (
    FIVE_SHIPS,
    TRADITIONAL,
    Fire,
    ShootingGame,
    ShootingState,
    ShootingView,
    sunk_by,
    tried_by,
)
from sshgame.games.squares import Square

ENDINGS: Endings = {Reason.FLEET_SUNK: Ending("lost every ship")}
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class ShotJson(TypedDict):
    seat: SeatJson
    shot: SquareJson
    result: Literal["miss", "hit", "sunk"]
    ship: str | None


@dataclass(frozen=True, slots=True)
class Shot:
    seat: int
    square: Square
    result: Literal["miss", "hit", "sunk"]
    ship: str | None = None

    @property
    def shots(self) -> tuple[Square, ...]:
        return (self.square,)

    @property
    def hit_count(self) -> int:
        return 0 if self.result == "miss" else 1

    @property
    def sunk(self) -> tuple[str, ...]:
        return (self.ship,) if self.ship else ()

    def as_json(self) -> ShotJson:
        return {
            "seat": self.seat,
            "shot": str(self.square),
            "result": self.result,
            "ship": self.ship,
        }


class Battleship(ShootingGame):
    name = "battleship"
    title = "Battleship"
    summary = "One shot a turn. Find their fleet before they find yours."
    options = (
        FLEET_OPTION,
        TOUCHING_OPTION,
        Option(
            "again",
            {"no": "one shot a turn, hit or miss", "hit": "a hit earns another shot"},
            added_later=True,
        ),
    )
    presets = (
        TRADITIONAL,
        FIVE_SHIPS,
        Preset(
            "sea",
            "Sea battle",
            {"fleet": "ten", "touching": "no", "again": "hit"},
            "Ten ships that may not touch. A hit earns another shot.",
        ),
    )
    default_clock = "5+3"
    manual = MANUAL
    lesson = LESSON
    endings = ENDINGS
    event_json = ShotJson
    example_shot = "fire B7"

    def turn(self, state: ShootingState) -> int:
        return len(state.volleys) + 1 if all(state.layouts) else 0

    def allowance(self, state: ShootingState, seat: int) -> int:
        return 1

    def shooters(self, state: ShootingState) -> tuple[int, ...]:
        if not state.volleys:
            return (0,)
        last = state.volleys[-1]
        earned_another = last.hit_count and state.options["again"] == "hit"
        return (last.seat if earned_another else 1 - last.seat,)

    def list_moves(self, view: ShootingView) -> list[str]:
        return [f"fire {square}" for square in super().list_moves(view)]

    def parse(self, text: str) -> PlaceFleet | Fire | PlaceRandom:
        move = super().parse(text)
        if isinstance(move, Fire) and len(move.squares) > 1:
            raise Malformed("Battleship has one shot a turn, such as 'fire B7'.")
        return move

    def fire(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> ShootingState:
        shot = _answer(state, seat, shots[0])
        volleys = (*state.volleys, shot)
        won = shot.ship and len(sunk_by(volleys, seat)) == len(state.fleet)
        outcome = Outcome(seat, Reason.FLEET_SUNK) if won else None
        return replace(state, volleys=volleys, outcome=outcome)


def _answer(state: ShootingState, seat: int, square: Square) -> Shot:
    for ship, placement in zip(state.fleet, state.layouts[1 - seat] or (), strict=True):
        if square in placement:
            if (tried_by(state.volleys, seat) | {square}).issuperset(placement):
                return Shot(seat, square, "sunk", ship.name)
            return Shot(seat, square, "hit")
    return Shot(seat, square, "miss")


def certain_water(view: ShootingView, owner: int) -> set[Square]:
    """Return the untried squares of `owner` at the corner of a hit, or around a sunk ship."""
    if view.may_touch:
        return set()
    struck = [shot for shot in view.events if shot.seat != owner and shot.hit_count]
    hits = {shot.shots[0] for shot in struck}
    water = {hit.shifted(*step) for hit in hits for step in _CORNERS}
    for shot in struck:
        if shot.sunk:
            water |= surroundings(_hits_joined_to(shot.shots[0], hits))
    return {square for square in water if square.within(SIZE)} - view.tried_by(1 - owner)


def _hits_joined_to(start: Square, hits: set[Square]) -> tuple[Square, ...]:
    joined = [start]
    for step in _SIDES:
        square = start
        while (square := square.shifted(*step)) in hits:
            joined.append(square)
    return tuple(joined)
