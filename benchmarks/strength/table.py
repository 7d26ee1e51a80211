"""Each row of the strength table: what is measured, on how many matches, and the target."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.strength.arena import (
    Computer,
    Player,
    percentage_of,
    scores,
)
from benchmarks.strength.hunts import hunt_measures
from benchmarks.strength.measure import Figure, Measure
from benchmarks.strength.opponents import density, random_mover
from sshgame.ai import LEVELS
from sshgame.games import GAMES, Options

QUICK_MATCHES = {"battleship": 40, "salvo": 30, "flagship": 10}


def _match(
    name: str,
    game: str,
    options: Options,
    players: tuple[Player, Player],
    size: int,
    least: float,
    most_drawn: float | None = None,
    most: float | None = None,
) -> Measure:
    def run(matches: int, seed: str) -> list[Figure]:
        results = scores(game, options, *players, matches, seed)
        figures = [Figure("% scored", percentage_of(results), at_least=least, at_most=most)]
        if most_drawn:
            drawn = percentage_of([result == 0.5 for result in results])
            figures.append(Figure("% drawn", drawn, at_most=most_drawn))
        return figures

    quick_size = QUICK_MATCHES[game] if options == GAMES[game].variants()[0] else 0
    return Measure(f"{game} {' '.join(options.values())}: {name}", size, run, quick_size)


def measures(computers: dict[str, dict[str, Computer]]) -> Iterator[Measure]:
    """`computers` holds a player for each game and level, which keeps its thinking times."""
    yield from hunt_measures(computers["battleship"]["admiral"], computers["salvo"]["admiral"])
    for game, rules in GAMES.items():
        levels = computers[game]
        flagship = game == "flagship"
        rival, name, least = (random_mover, "random", 98) if flagship else (density, "density", 60)
        for options in rules.variants():
            players = (levels["admiral"], rival)
            size = {"battleship": 1000, "salvo": 300, "flagship": 200}[game]
            yield _match(f"admiral v {name}", game, options, players, size, least)
            if not flagship:
                for lower, higher in pairwise(LEVELS):
                    players = (levels[higher], levels[lower])
                    yield _match(f"{higher} v {lower}", game, options, players, 500, 60, most=85)
                continue
            for lower, higher in pairwise(("cadet", "captain", "admiral")):
                targets = (75, 25) if flagship and higher == "admiral" else (65, None)
                players = (levels[higher], levels[lower])
                size = 100 if lower == "cadet" else 200
                yield _match(f"{higher} v {lower}", game, options, players, size, *targets)


def timed_computers() -> dict[str, dict[str, Computer]]:
    return {game: {level: Computer(level) for level in LEVELS} for game in GAMES}
