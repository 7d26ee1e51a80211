"""Every place of every ship as one bit of an int, so that a whole set is narrowed at once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.shooting.fleets import SIZE, Placement, all_placements
from sshgame.games.squares import Square, all_squares

PlaceSet = int
"""Bit n is set if it holds place n."""


def members(places: PlaceSet) -> Iterator[int]:
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


class Places:
    def __init__(self) -> None:
        self.squares: list[Placement] = []
        self.ship: list[int] = []
        """Whose place each is, by its index in the fleet."""
        self.of_ship: list[PlaceSet] = [0] * len(FLEET)
        self.through: dict[Square, PlaceSet] = dict.fromkeys(all_squares(SIZE), 0)
        for index, ship in enumerate(FLEET):
            for placement in all_placements(ship.length):
                bit = 1 << len(self.squares)
                self.squares.append(placement)
                self.ship.append(index)
                self.of_ship[index] |= bit
                for square in placement:
                    self.through[square] |= bit
        self.every: PlaceSet = (1 << len(self.squares)) - 1
        self.crossing = [self.through_any(squares) for squares in self.squares]
        """For each place, those that share a square with it."""

    def through_any(self, squares: Iterable[Square]) -> PlaceSet:
        found = 0
        for square in squares:
            found |= self.through[square]
        return found

    def common_squares(self, places: PlaceSet) -> list[Square]:
        """Return the squares that every one of these places has. There must be a place."""
        any_one = self.squares[places.bit_length() - 1]
        return [square for square in any_one if places & self.through[square] == places]

    def crossing_all(self, places: PlaceSet) -> PlaceSet:
        """Return the places that share a square with every one of these."""
        found = self.every
        for place in members(places):
            found &= self.crossing[place]
        return found

    def count_fleets(self, places: PlaceSet, most: int, ship: int = 0) -> int:
        """Return how many fleets these places allow, or at least `most` if there are more."""
        own = places & self.of_ship[ship]
        if ship == len(FLEET) - 1:
            return own.bit_count()
        count = 0
        for place in members(own):
            count += self.count_fleets(places & ~self.crossing[place], most - count, ship + 1)
            if count >= most:
                break
        return count

    def fitting(self, shots: Sequence[Square], hits: Sequence[int]) -> PlaceSet:
        """Return the places in which each ship would have taken its number of these shots."""
        at_least = [self.every] + [0] * (max(hits) + 1)
        for shot in shots:
            through = self.through[shot]
            for count in range(len(at_least) - 1, 0, -1):
                at_least[count] |= at_least[count - 1] & through
        found = 0
        for of_ship, count in zip(self.of_ship, hits, strict=True):
            found |= of_ship & (at_least[count] ^ at_least[count + 1])
        return found


@cache
def all_places() -> Places:
    return Places()
