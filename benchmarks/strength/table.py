"""Each row of the strength table: what is measured, on how many matches, and the target."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.strength.arena import (
    Computer,
    Player,
    percentage_of,
    scores,
)
from benchmarks.strength.flagship.rows import flagship_measures
from benchmarks.strength.hunts import hunt_measures
from benchmarks.strength.measure import Figure, Measure
from benchmarks.strength.opponents import density
from sshgame.ai import LEVELS
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.games import GAMES, Options

QUICK_MATCHES = {"battleship": 40, "salvo": 30}


def _match(
    name: str,
    game: str,
    options: Options,
    players: tuple[Player, Player],
    size: int,
    least: float,
    most: float | None = None,
) -> Measure:
    def run(matches: int, seed: str) -> list[Figure]:
        results = scores(game, options, *players, matches, seed)
        return [Figure("% scored", percentage_of(results), at_least=least, at_most=most)]

    quick_size = QUICK_MATCHES[game] if options == GAMES[game].variants()[0] else 0
    config = MatchConfig(GAMES[game], options, TimeControl())
    return Measure(f"{config.words}: {name}", size, run, quick_size)


def _variants(game: str) -> list[Options]:
    """All but `again hit`, under which the same player wins: whoever misses less."""
    return [options for options in GAMES[game].variants() if options.get("again") != "hit"]


def measures(computers: dict[str, dict[str, Computer]]) -> Iterator[Measure]:
    """`computers` holds a player for each game and level, which keeps its thinking times."""
    yield from hunt_measures(computers["battleship"]["admiral"], computers["salvo"]["admiral"])
    for game, size in (("battleship", 1000), ("salvo", 300)):
        levels = computers[game]
        for options in _variants(game):
            yield _match("admiral v density", game, options, (levels["admiral"], density), size, 60)
            for lower, higher in pairwise(LEVELS):
                players = (levels[higher], levels[lower])
                yield _match(f"{higher} v {lower}", game, options, players, 500, 60, most=85)
    yield from flagship_measures(computers["flagship"])


def timed_computers() -> dict[str, dict[str, Computer]]:
    return {game: {level: Computer(level) for level in LEVELS} for game in GAMES}
