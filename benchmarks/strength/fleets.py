"""Ways of setting up in Battleship and Salvo, for the computer to hunt."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.strength.arena import Computer
from sshgame.ai.shooting.habits import people_weights
from sshgame.ai.shooting.placements import CORNERS, RINGS, indices, placements_of, touching_pairs
from sshgame.games import GAMES
from sshgame.games.shooting.fleets import (
    FLEETS,
    Fleet,
    Layout,
    Placement,
    all_placements,
    lay_out,
)

Placer = Callable[[Fleet, Random], Layout]

ZONES: Mapping[str, Callable[[list[int]], object]] = {
    "anywhere": lambda squares: True,
    "corner": lambda squares: CORNERS[squares].any(),
    "along-rim": lambda squares: RINGS[squares].max() == 0,
    "on-rim": lambda squares: RINGS[squares].min() == 0,
    "near-rim": lambda squares: RINGS[squares].min() == 1,
    "off-rim": lambda squares: RINGS[squares].min() >= 1,
    "centre": lambda squares: RINGS[squares].min() >= 2,
}
MOST_IN_ONE_ZONE = {"corner": 3, "along-rim": 4, "centre": 3}
"""More than this can hardly be kept apart."""


def _legal(layout: Layout) -> bool:
    return len(set().union(*layout)) == sum(map(len, layout))


@cache
def _in_zone(zone: str, length: int) -> list[Placement]:
    return [each for each in all_placements(length) if ZONES[zone](indices(each))]


class Habit(NamedTuple):
    """A zone for each ship, in the fleet's order. It is a `Placer`."""

    zones: tuple[str, ...]
    apart: bool = True

    def __call__(self, fleet: Fleet, random: Random) -> Layout:
        ships = zip(self.zones, fleet, strict=True)
        choices = [_in_zone(zone, ship.length) for zone, ship in ships]
        while True:
            layout = tuple(map(random.choice, choices))
            if _legal(layout) and not (self.apart and touching_pairs(layout)):
                return layout

    def __str__(self) -> str:
        return " ".join(self.zones) + (", apart" if self.apart else "")

    def variations(self, ship: int) -> Iterator["Habit"]:
        """Yield this habit with one ship in each zone."""
        for zone in ZONES:
            zones = (*self.zones[:ship], zone, *self.zones[ship + 1 :])
            if zones.count(zone) <= MOST_IN_ONE_ZONE.get(zone, len(zones)):
                yield self._replace(zones=zones)


def rim_layout(fleet: Fleet, random: Random) -> Layout:
    """Uniform among the layouts in which every ship touches the rim."""
    return Habit(("on-rim",) * len(fleet), apart=False)(fleet, random)


@cache
def _peoples_chances(fleet: Fleet) -> list[list[float]]:
    return [people_weights(fleet)[own].tolist() for own in placements_of(fleet).of_ship]


def peoples_layout(fleet: Fleet, random: Random) -> Layout:
    """Each square is used as often as people use it, and there is no other pattern to exploit."""
    ships = list(zip(fleet, _peoples_chances(fleet), strict=True))
    while True:
        layout = tuple(
            random.choices(all_placements(ship.length), chances)[0] for ship, chances in ships
        )
        if _legal(layout):
            return layout


def admiral_layout(fleet: Fleet, random: Random) -> Layout:
    rules = GAMES["battleship"]
    (name,) = (name for name, ships in FLEETS.items() if ships == fleet)
    view = rules.view(rules.start({"fleet": name}), 0)
    return lay_out(fleet, rules.parse(Computer("admiral")(view, random)))
