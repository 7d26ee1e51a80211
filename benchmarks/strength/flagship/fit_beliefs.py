"""Fit the admiral's clues to matches, and print the tables of `belief_weights.py`."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import click
import numpy as np

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.flagship.formation import Formation
from benchmarks.strength.released import FIRST_RELEASE, ReleasedAdmiral
from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.beliefs import belief_weights
from sshgame.ai.flagship.beliefs.chances import features
from sshgame.ai.flagship.beliefs.clues import Act, Clues
from sshgame.ai.flagship.bitboards import square_at
from sshgame.ai.flagship.ranks import RANK, RANKS, afloat
from sshgame.games import GAMES, Options

RULES = GAMES["flagship"]
SAMPLE_EVERY = 23
LAST_TURN = 200
SHRINKAGE = 12.0
"""Pulls each weight towards zero. The ships of one match are far from independent."""

Match = tuple[Options, Sequence[tuple[int, str]]]


class Sample(NamedTuple):
    """One hidden ship at one moment."""

    features: Floats
    """A row for each rank, and a column for each weight."""
    left: list[int]
    rank: int


def samples(match: Match, seat: int) -> Iterator[Sample]:
    """What a seat saw of the other's hidden ships, and what they were."""
    options, moves = match
    state, clues = RULES.start(options), None
    for number, (mover, text) in enumerate(moves[:LAST_TURN], start=1):
        state = RULES.apply(state, mover, RULES.parse(text))
        if number % SAMPLE_EVERY or state.outcome:
            continue
        view = RULES.view(state, seat)
        clues = clues or Clues(view)
        clues.update(view)
        left = afloat(view, 1 - seat, hidden=True)
        for square, habits, acts, lean in zip(clues.hidden, *features(clues), strict=True):
            columns = (np.kron(habits, np.eye(len(RANKS))), *acts, lean[:, None])
            yield Sample(np.hstack(columns), left, RANK[state.board[square_at(square, seat)].value])


def fit(data: Iterable[Sample]) -> Floats:
    """Multinomial logistic regression, by Newton's method."""
    columns, left, ranks = (np.array(part, np.float32) for part in zip(*data, strict=True))
    truth = np.eye(len(RANKS), dtype=np.float32)[ranks.astype(int)]
    flat = columns.reshape(-1, columns.shape[-1])
    weights = np.zeros(flat.shape[1], np.float32)
    for _ in range(6):
        chances = left * np.exp(columns @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("sr,srw->sw", chances, columns)
        slope = (truth - chances).ravel() @ flat - SHRINKAGE * weights
        curvature = flat.T @ (flat * chances.reshape(-1, 1)) - means.T @ means
        weights += np.linalg.solve(curvature + SHRINKAGE * np.eye(len(weights)), slope)
    return weights


def _played(matches: int, seed: int) -> Iterator[Sample]:
    admiral = Computer("admiral", effort=0.1)
    first_admiral = ReleasedAdmiral(FIRST_RELEASE)
    pool = (first_admiral, first_admiral, Formation(), admiral, Computer("captain"))
    for number in range(matches):
        options = RULES.variants()[number % 2]
        players = (admiral, pool[number % len(pool)])
        _, moves = play("flagship", options, players, Random(f"beliefs {seed} {number}"))
        yield from samples((options, moves), seat=0)


@click.command(help=__doc__)
@click.option("--matches", type=click.IntRange(1, 2000), default=340, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(matches: int, seed: int) -> None:
    weights = fit(_played(matches, seed)).astype(float).round(2)
    habits, acts, lean = np.split(weights, [np.size(belief_weights.HABITS), -1])
    for name, table in (
        ("HABITS", habits.reshape(-1, len(RANKS))),
        ("ACTS", acts.reshape(len(Act), -1)),
    ):
        click.echo(f"{name} = {tuple(map(tuple, table.tolist()))}")
    click.echo(f"LEAN = {lean.item()}")


if __name__ == "__main__":
    main()
