"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

from sshgame.durations import DAY

TAU = 0.75
MIN_DEVIATION = 45.0
MAX_DEVIATION = 500.0
MIN_RATING = 400.0
MAX_RATING = 4000.0
MAX_VOLATILITY = 0.1
IDLE_PERIOD_SECONDS = 5 * DAY

_SCALE = 173.7178
_TOLERANCE = 1e-6

VARIANCE_PER_IDLE_SECOND = _SCALE**2 / IDLE_PERIOD_SECONDS
"""Times the volatility squared, it is what the deviation's square gains."""


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.09


def after_idling(player: Rating, seconds: float) -> Rating:
    """The paper's step 6 for a player who does not compete, over any part of a period."""
    variance = player.deviation**2 + VARIANCE_PER_IDLE_SECOND * player.volatility**2 * seconds
    return player._replace(deviation=min(sqrt(variance), MAX_DEVIATION))


def rate(player: Rating, results: Sequence[tuple[Rating, float]], tau: float = TAU) -> Rating:
    """The rating after one period. Each result is an opponent and a score of 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (player.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = player.deviation / _SCALE
    volatility = _volatility(player.volatility, phi, 1 / information, surprise / information, tau)
    volatility = min(volatility, MAX_VOLATILITY)
    new_phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    return Rating(
        min(max(player.rating + _SCALE * new_phi**2 * surprise, MIN_RATING), MAX_RATING),
        min(max(_SCALE * new_phi, MIN_DEVIATION), MAX_DEVIATION),
        volatility,
    )


def _volatility(sigma: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """Step 5 of the paper: the root of `balance`, by the Illinois method."""
    start = log(sigma**2)
    spread = phi**2 + variance

    def balance(x: float) -> float:
        pull = exp(x) * (delta**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2)
        return pull - (x - start) / tau**2

    if delta**2 > spread:
        b = log(delta**2 - spread)
    else:
        b = start - tau
        while balance(b) < 0:
            b -= tau
    a, at_a, at_b = start, balance(start), balance(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = balance(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return exp(a / 2)
