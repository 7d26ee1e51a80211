"""A row of the strength table, and the figures that it gives."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.strength.arena import Estimate


@dataclass(frozen=True)
class Figure:
    name: str
    estimate: Estimate
    at_least: float | None = None
    at_most: float | None = None

    def meets(self, value: float) -> bool:
        high_enough = self.at_least is None or value >= self.at_least
        return high_enough and (self.at_most is None or value <= self.at_most)


@dataclass(frozen=True)
class Measure:
    name: str
    size: int
    run: Callable[[int, str], list[Figure]]
    """Given a number of fleets or matches, and a seed."""
    quick_size: int = 0
    """The sample of the test suite, which leaves the row out if this is 0."""
