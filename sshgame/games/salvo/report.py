"""What everyone is told of one salvo."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from sshgame.games.json_types import Count, SeatJson, SquareJson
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
