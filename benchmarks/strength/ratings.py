"""Play each level against the one below, and print the row of `RATINGS` in `ai/levels.py`."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import click

from benchmarks.strength.arena import Computer, percentage_of, scores
from sshgame.ai import DEFAULT_LEVEL, LEVELS
from sshgame.games import GAMES, Options

ANCHOR = 1500
"""The default level's rating, which is a newcomer's."""


def ratings_from(steps: Sequence[Sequence[float]]) -> tuple[int, ...]:
    """`steps` has the results of each level against the one below."""
    ladder = list(accumulate(map(_difference, steps), initial=0.0))
    shift = ANCHOR - ladder[LEVELS.index(DEFAULT_LEVEL)]
    return tuple(int(round(rating + shift, -1)) for rating in ladder)


def _difference(results: Sequence[float]) -> float:
    """One draw is added, so that a clean sweep gives a number."""
    won = sum(results) + 0.5
    return 400 * math.log10(won / (len(results) + 1 - won))


def _rules(game: str) -> list[Options]:
    variants = GAMES[game].variants()
    return list(variants if game == "flagship" else variants[:1])


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--matches", type=click.IntRange(2), default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(game: str, matches: int, seed: int) -> None:
    steps, rules = [], _rules(game)
    for lower, higher in pairwise(LEVELS):
        players, results = (Computer(higher), Computer(lower)), []
        for options in rules:
            name = f"ratings {seed} {higher} {' '.join(options.values())}"
            results += scores(game, options, *players, matches // len(rules), name)
        mean, low, high = percentage_of(results)
        click.echo(f"{higher} v {lower}: {mean:.0f}% ({low:.0f} to {high:.0f})")
        steps.append(results)
    click.echo(f'"{game}": {ratings_from(steps)},')


if __name__ == "__main__":
    main()
