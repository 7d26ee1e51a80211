"""Salvo: both fire a volley at once, and learn which ships were hit but not by which shot."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from sshgame.games.base import SEATS, Illegal, Option, Outcome, Phase, Preset, Reason
from sshgame.games.json_types import Count, SeatJson, SquareJson
from sshgame.games.salvo.endings import ENDINGS
from sshgame.games.salvo.lesson import LESSON
from sshgame.games.salvo.manual import MANUAL
from sshgame.games.shooting.fleets import FLEET_OPTION, SIZE, TOUCHING_OPTION
from sshgame.games.shooting.presets import FIVE_SHIPS, TRADITIONAL
from sshgame.games.shooting.rules import ShootingGame, ShootingState, sunk_by, tried_by
from sshgame.games.squares import Square


class ReportJson(TypedDict):
    seat: SeatJson
    round: Count
    shots: list[SquareJson]
    hits: dict[str, Annotated[int, Meta(ge=1)]]
    sunk: list[str]
    hit_squares: NotRequired[list[SquareJson]]


@dataclass(frozen=True, slots=True)
class Report:
    """`hits` and `sunk` are in the fleet's order: the order of the shots would tell which hit."""

    seat: int
    round: int
    shots: tuple[Square, ...]
    hits: Mapping[str, int]
    sunk: tuple[str, ...]
    hit_squares: tuple[Square, ...] | None

    @property
    def hit_count(self) -> int:
        return sum(self.hits.values())

    def as_json(self) -> ReportJson:
        report: ReportJson = {
            "seat": self.seat,
            "round": self.round,
            "shots": [str(square) for square in self.shots],
            "hits": dict(self.hits),
            "sunk": list(self.sunk),
        }
        if self.hit_squares is not None:
            report["hit_squares"] = [str(square) for square in self.hit_squares]
        return report


class Salvo(ShootingGame):
    name = "salvo"
    title = "Salvo"
    summary = "Fire a whole volley, then deduce which shots hit."
    options = (
        FLEET_OPTION,
        Option("reports", {"ships": "told which ships were hit", "shots": "and which shots hit"}),
        TOUCHING_OPTION,
    )
    presets = (
        TRADITIONAL,
        FIVE_SHIPS,
        Preset(
            "sea",
            "Sea battle",
            {"fleet": "ten", "touching": "no"},
            "Ten ships that may not touch, with a gun each.",
        ),
    )
    default_clock = "10+20"
    manual = MANUAL
    lesson = LESSON
    endings = ENDINGS
    event_json = ReportJson
    example_shot = "fire A1 B2 C3"

    def turn(self, state: ShootingState) -> int:
        return len(state.volleys) // 2 + 1 if all(state.layouts) else 0

    def turn_of_event(self, index: int) -> int:
        return index // 2 + 1

    def allowance(self, state: ShootingState, seat: int) -> int:
        lost = sunk_by(state.volleys, 1 - seat)
        guns = sum(ship.shots for ship in state.fleet if ship.name not in lost)
        return min(guns, SIZE * SIZE - len(tried_by(state.volleys, seat)))

    def shooters(self, state: ShootingState) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if state.pending[seat] is None)

    def check_turn(self, state: ShootingState, seat: int, *, placing: bool) -> None:
        if not placing and self.phase(state) is Phase.PLAY and state.pending[seat]:
            raise Illegal("Your salvo is sent, and it stands.")
        super().check_turn(state, seat, placing=placing)

    def fire(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> ShootingState:
        salvos = list(state.pending)
        salvos[seat] = shots
        if not all(salvos):
            return replace(state, pending=tuple(salvos))
        volleys = (*state.volleys, *(self._report(state, s, salvos[s] or ()) for s in SEATS))
        victors = [s for s in SEATS if len(sunk_by(volleys, s)) == len(state.fleet)]
        winner = victors[0] if len(victors) == 1 else None
        outcome = Outcome(winner, Reason.FLEET_SUNK) if victors else None
        return replace(state, volleys=volleys, pending=(None, None), outcome=outcome)

    def _report(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> Report:
        tried = tried_by(state.volleys, seat).union(shots)
        hits: dict[str, int] = {}
        sunk = []
        struck: set[Square] = set()
        for ship, placement in zip(state.fleet, state.layouts[1 - seat] or (), strict=True):
            if landed := set(placement).intersection(shots):
                hits[ship.name] = len(landed)
                struck |= landed
                if tried.issuperset(placement):
                    sunk.append(ship.name)
        by_shot = state.options["reports"] == "shots"
        hit_squares = tuple(shot for shot in shots if shot in struck) if by_shot else None
        return Report(seat, self.turn(state), shots, hits, tuple(sunk), hit_squares)
