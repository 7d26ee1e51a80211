"""The chase: one ship cannot catch another, so the fleet picks one and takes away its room."""

import math
from typing import NamedTuple

from sshgame.ai.flagship.bitboards import EVERYWHERE, OURS, SQUARES, attacked_from, squares_in
from sshgame.ai.flagship.position import Position
from sshgame.ai.flagship.situation import Situation
from sshgame.games.flagship.board import SIZE

MOST_ENEMIES = 16
"""With more than this afloat, there are targets enough without a chase."""
HUNTER_SHARE = 0.15
"""A hunter is a ship that promises at least this share of the best attack on the quarry."""
BY_HUNTERS = (0.0, 0.27, 0.5, 1.0)
"""How promising a chase is, by the number of hunters."""

FLIGHT_MOVES = 4
HALF_FREE = 13
"""Room is half confining at this many squares, counted again for each move that reaches them."""

_FROM_EDGES = [
    min(row, SIZE - 1 - row) + min(column, SIZE - 1 - column)
    for row in range(SIZE)
    for column in range(SIZE)
]
# A ship that cannot sink the quarry can still block it, from beside it or near by.
_HELPER_DISTANCES = [
    [max(2, abs(one // SIZE - other // SIZE) + abs(one % SIZE - other % SIZE)) for other in SQUARES]
    for one in SQUARES
]


class Quarry(NamedTuple):
    square: int
    hunters: frozenset[int]
    """Their kinds."""
    prize: float


class Chase:
    def __init__(self, situation: Situation) -> None:
        self._geometry, self._weights = situation.geometry, situation.weights
        self.position = situation.position
        """The situation's position, with a kind of its own for the quarry, to follow it by."""
        self._weight = 0.0
        quarries = _quarries(situation)
        if not quarries:
            return
        quarry = max(quarries, key=lambda quarry: self._appeal(situation, quarry))
        self._hunters = quarry.hunters
        self._weight = quarry.prize * (
            self._weights.chase + self._weights.urgent_chase * situation.urgency
        )
        self._at_start = self._confinement(
            self.position, situation.kinds, quarry.square, quarry.hunters
        )
        self._kind = situation.add_kind(situation.chances[situation.kinds[quarry.square]])
        self.position = self.position.replaced(quarry.square, self._kind)

    def promise(self, position: Position) -> float:
        """Return the points gained by how much more confined the quarry is than at the start."""
        if not self._weight:
            return 0.0
        kinds = position.kinds()
        square = kinds.find(self._kind)
        if square < 0:
            return self._weight * self._weights.caught
        confinement = self._confinement(position, kinds, square, self._hunters)
        return self._weight * (confinement - self._at_start)

    def _appeal(self, situation: Situation, quarry: Quarry) -> float:
        kinds = situation.kinds
        confinement = self._confinement(self.position, kinds, quarry.square, quarry.hunters)
        # More hunters are no drawback, though each adds to the sum of distances.
        confinement += (
            5 * self._weights.hunter_distance * sum(kind in quarry.hunters for kind in kinds)
        )
        return quarry.prize * math.exp(1.7 * confinement)

    def _confinement(
        self, position: Position, kinds: bytes, quarry: int, hunter_kinds: frozenset[int]
    ) -> float:
        spread = self._geometry.spread
        distance, helper_distance = self._geometry.distance[OURS][quarry], _HELPER_DISTANCES[quarry]
        freedom = self._weights.edge_distance * _FROM_EDGES[quarry] + self._weights.row * (
            quarry // SIZE
        )
        hunters = 0
        for square in squares_in(position.ours):
            if kinds[square] in hunter_kinds:
                hunters |= 1 << square
                freedom += self._weights.hunter_distance * distance[square]
            else:
                freedom += self._weights.helper_distance * helper_distance[square]

        empty = EVERYWHERE ^ position.ours ^ position.theirs | 1 << quarry
        hunters = spread(hunters) & empty
        safe = empty & ~attacked_from(hunters, OURS)
        safe_later = empty & ~attacked_from(spread(hunters) & empty, OURS)
        first = 1 << quarry | spread(1 << quarry) & safe
        present = closing = first | spread(first) & safe
        present_room = closing_room = first.bit_count() + present.bit_count()
        for _ in range(FLIGHT_MOVES - 2):
            present |= spread(present) & safe
            closing |= spread(closing) & safe_later
            present_room += present.bit_count()
            closing_room += closing.bit_count()
        cramped = self._weights.closing_room / (
            HALF_FREE + closing_room
        ) + self._weights.present_room / (HALF_FREE + present_room)
        return HALF_FREE * cramped - freedom


def _quarries(situation: Situation) -> list[Quarry]:
    enemies = squares_in(situation.position.theirs)
    if len(enemies) > MOST_ENEMIES:
        return []
    ours = [situation.kinds[square] for square in squares_in(situation.position.ours)]
    quarries = []
    for square in enemies:
        gains = [situation.exchanges.attack(kind, situation.kinds[square], (), ()) for kind in ours]
        best = max(gains)
        if best > 0:
            hunters = [
                kind for kind, gain in zip(ours, gains, strict=True) if gain >= HUNTER_SHARE * best
            ]
            # Any catch puts off the draw, so a cheap ship is not much less of a prize.
            prize = (best + 8) ** 0.58 * BY_HUNTERS[min(len(hunters), 3)]
            quarries.append(Quarry(square, frozenset(hunters), prize))
    return quarries
