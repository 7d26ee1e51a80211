"""The rows of the table."""

from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        return f"| {self.measure} | {self.result} | {self.target}{'' if self.met else ' MISSED'} |"


def p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"


def kb(size: float) -> str:
    return f"{size / 1000:.0f} KB"


def mb(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def at_most(measure: str, seconds: float, limit: float) -> Row:
    return Row(measure, ms(seconds), f"≤ {limit * 1000:.0f} ms", seconds <= limit)
