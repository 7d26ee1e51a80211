"""What each hidden enemy ship may be. A rank is a value's index in `VALUES`."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from benchmarks.strength.flagship.first_admiral.bitboards import THEIRS, bitboards_for, index_of
from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.games.flagship.board import FLAGSHIP, FLEET_VALUES, RANKS, SIZE, Piece, beats
from sshgame.games.flagship.view import FlagshipView

VALUES = tuple(sorted(RANKS))
RANK = {value: rank for rank, value in enumerate(VALUES)}
BEATS: Flags = np.array([[beats(value, other) for other in VALUES] for value in VALUES])

# Clues, as logarithms of how much likelier they make a rank.
FLAGSHIP_BY_DEPTH = (0.8, 0.0, -0.8)
FLAGSHIP_ADVANCES = -0.5
WINNER_APPROACHES = 0.6
WINNER_RETREATS = -0.5
WINNER_HOLDS_FIRE = -0.8
CERTAINTY = 2.5
"""No rank is ever ruled out by behaviour, since people bluff."""


def ships_of(view: FlagshipView, seat: int) -> list[Piece]:
    return [piece for piece in view.board.values() if piece.seat == seat]


def afloat(view: FlagshipView, seat: int, *, hidden: bool = False) -> Ints:
    """How many ships of each rank a seat has, or has still unannounced."""
    counts = Counter(FLEET_VALUES) - Counter(view.losses[seat])
    if hidden:
        counts.subtract(ship.value or 0 for ship in ships_of(view, seat) if ship.announced)
    return np.array([counts[value] for value in VALUES])


class Beliefs:
    """About the enemy's unannounced ships, in the order of the view's board."""

    def __init__(self, view: FlagshipView, *, read_behaviour: bool) -> None:
        assert view.seat is not None
        self._counts = afloat(view, 1 - view.seat, hidden=True)
        hidden = [ship for ship in ships_of(view, 1 - view.seat) if not ship.announced]
        clues: Floats = np.zeros((len(hidden), len(VALUES)))
        if read_behaviour:
            clues = _clues(view, [index_of(ship.origin, view.seat) for ship in hidden])
        self.chances: Floats = np.exp(clues.clip(-CERTAINTY, CERTAINTY))
        """Each ship's (row) chance of each rank. A column sums to the ships of that rank."""
        for _ in range(12):
            self.chances *= self._counts / (self.chances.sum(axis=0) + 1e-12)
            self.chances /= self.chances.sum(axis=1, keepdims=True)

    def draw_worlds(self, number: int, random: Generator) -> Ints:
        """A rank for each ship (row) in each world (column). Each world is a whole legal fleet."""
        left = np.repeat(self._counts[:, None], number, axis=1)
        still_to_draw = self.chances[::-1].cumsum(axis=0)[::-1] + 1e-12
        worlds = np.zeros((len(self.chances), number), int)
        for ship, weight in enumerate(self.chances / still_to_draw):
            odds = (left * weight[:, None]).cumsum(axis=0)
            worlds[ship] = (odds <= random.random(number) * odds[-1]).sum(axis=0)
            left[worlds[ship], np.arange(number)] -= 1
        return worlds


def _clues(view: FlagshipView, origins: list[int]) -> Floats:
    """Read each hidden ship's behaviour towards those of our ships that its owner knew."""
    seat = view.seat or 0
    bitboards = bitboards_for(view.options["moves"])
    attack_squares = bitboards.attack_squares[THEIRS].tolist()
    hidden = {origin: ship for ship, origin in enumerate(origins)}
    known: dict[int, int] = {}
    flagship = [FLAGSHIP_BY_DEPTH[SIZE - 1 - origin // SIZE] for origin in origins]
    beats_rank = np.zeros((len(origins), len(VALUES)))

    for event, taken in zip(view.events, _occupancy(view), strict=True):
        start, end = index_of(event.start, seat), index_of(event.end, seat)
        if event.seat == seat and start in known:
            known[end] = known.pop(start)
        if event.seat != seat and not event.attack:
            for target, rank in known.items():
                if attack_squares[target] & ~taken:
                    for square, ship in hidden.items():
                        if bitboards.distance[THEIRS, square, target] == 1:
                            beats_rank[ship, rank] += WINNER_HOLDS_FIRE
        if start in hidden:
            ship = hidden[end] = hidden.pop(start)
            if end // SIZE < start // SIZE:
                flagship[ship] += FLAGSHIP_ADVANCES
            for target, rank in known.items():
                before = bitboards.distance[THEIRS, start, target]
                after = bitboards.distance[THEIRS, end, target]
                if before != after and min(before, after) <= 2:
                    clue = WINNER_APPROACHES if after < before else WINNER_RETREATS
                    beats_rank[ship, rank] += clue
        if attack := event.attack:
            if event.seat == seat:
                known[end] = RANK[attack.attacker]
            else:
                known[index_of(attack.target, seat)] = RANK[attack.defender]
            for removed in attack.removed:
                known.pop(index_of(removed, seat), None)

    clues: Floats = beats_rank.clip(-CERTAINTY, CERTAINTY) @ BEATS.T
    clues[:, RANK[FLAGSHIP]] += flagship
    return clues


def _occupancy(view: FlagshipView) -> Iterator[int]:
    """A bitboard of the squares taken before each move, found by undoing the moves."""
    seat = view.seat or 0
    taken = sum(1 << index_of(square, seat) for square in view.board)
    boards = []
    for event in reversed(view.events):
        removed = event.attack.removed if event.attack else ()
        for square in (*removed, event.start, event.end):
            taken ^= 1 << index_of(square, seat)
        boards.append(taken)
    return reversed(boards)
