"""The attacks that pay in a position, for either side."""

from functools import cache
from typing import NamedTuple

from sshgame.ai.flagship.bitboards import (
    EVERYWHERE,
    OURS,
    SIDES,
    SQUARES,
    THEIRS,
    Geometry,
    attacked_from,
    squares_in,
)
from sshgame.ai.flagship.exchanges import Reserve
from sshgame.ai.flagship.position import EMPTY, THEIR_KNOWN, Position, cell_mask
from sshgame.ai.flagship.situation import Situation
from sshgame.games.flagship.board import SIZE


class Threat(NamedTuple):
    gain: float
    """For the attacking side, after every recapture."""
    target: int
    attacker: int | None
    """Its square. None if the threat does not depend on one ship."""


class Threats:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._geometry = situation.geometry
        self._exchanges = situation.exchanges
        self._zones = _zones(situation.geometry)
        # A move changes few zones, so most threats are remembered from other positions.
        self._seen: list[list[dict[int, Threat]]] = [[{} for _ in SQUARES] for _ in SIDES]

    def of(self, position: Position, side: int) -> list[Threat]:
        """Return the side's best attack on each target where it pays, the best first."""
        cells, own, other = position
        if side != OURS:
            own, other = other, own
        arrivals = self._geometry.spread(own) & (EVERYWHERE ^ own ^ other)
        targets = attacked_from(arrivals, side) & other
        zones, seen = self._zones[side], self._seen[side]
        threats = []
        while targets:
            target = targets.bit_length() - 1
            targets ^= 1 << target
            zone = cells & zones[target]
            threat = seen[target].get(zone)
            if threat is None:
                find = self._our_best if side == OURS else self._their_best
                threat = seen[target][zone] = find(position.kinds(), target)
            if threat[0] > 0:
                threats.append(threat)
        threats.sort(reverse=True)
        return threats

    def _our_best(self, kinds: bytes, target: int) -> Threat:
        situation, steps = self._situation, self._geometry.steps
        best = Threat(0.0, target, None)
        for arrival in self._geometry.attack_squares[OURS][target]:
            if kinds[arrival] != EMPTY:
                continue
            ours = our_reserve(kinds, steps[arrival])
            theirs = their_reserve(kinds, steps[target]) if arrival + SIZE == target else ()
            for start in steps[arrival]:
                kind = kinds[start]
                if EMPTY < kind < THEIR_KNOWN:
                    place = ours.index(kind)
                    rest = ours[:place] + ours[place + 1 :]
                    gain = self._exchanges.attack(kind, kinds[target], rest, theirs)
                    gain += situation.attack_bonus
                    if gain > best.gain and not situation.must_lose(kind, kinds[target]):
                        best = Threat(gain, target, start)
        return best

    def _their_best(self, kinds: bytes, target: int) -> Threat:
        steps = self._geometry.steps
        best = Threat(0.0, target, None)
        for arrival in self._geometry.attack_squares[THEIRS][target]:
            starts = [start for start in steps[arrival] if kinds[start] >= THEIR_KNOWN]
            if kinds[arrival] != EMPTY or not starts:
                continue
            ours = our_reserve(kinds, steps[target]) if arrival - SIZE == target else ()
            gain = -self._exchanges.threat(kinds[target], ours, their_reserve(kinds, starts))
            gain -= self._situation.welcome
            if gain > best.gain:
                best = Threat(gain, target, starts[0] if len(starts) == 1 else None)
        return best


def our_reserve(kinds: bytes, squares: list[int]) -> Reserve:
    return tuple(sorted([kinds[at] for at in squares if EMPTY < kinds[at] < THEIR_KNOWN]))


def their_reserve(kinds: bytes, squares: list[int]) -> Reserve:
    return tuple(sorted([kinds[at] for at in squares if kinds[at] >= THEIR_KNOWN]))


@cache
def _zones(geometry: Geometry) -> list[list[int]]:
    return [[cell_mask(squares_in(zone)) for zone in zones] for zones in geometry.exchange_zones]
