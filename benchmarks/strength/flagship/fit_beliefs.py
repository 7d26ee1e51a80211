"""Fit the network that reads hidden ships to matches, and write it to `network.npz`.

It learns from the matches that `fit_weights --record` kept, and from new ones among weaker
players, so that it does not expect everyone to play like the admiral.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TextIO

import click
import numpy as np

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.flagship.formation import Formation
from benchmarks.strength.released import FIRST_RELEASE, ReleasedAdmiral
from sshgame.ai import LEVELS
from sshgame.ai.arrays import Floats, Ints
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.beliefs.features import features
from sshgame.ai.flagship.beliefs.network import NETWORK_FILE, Network
from sshgame.ai.flagship.bitboards import square_at
from sshgame.ai.flagship.ranks import RANK, RANKS, afloat
from sshgame.games import GAMES, SEATS, Options

RULES = GAMES["flagship"]
SAMPLE_EVERY, LAST_TURN = 19, 240
UNITS, BATCH, RATE = 64, 512, 0.004
DECAY = 0.15
"""Pulls each weight towards zero. The samples of one match are far from independent."""

Match = tuple[Options, Sequence[tuple[int, str]]]


class Samples(NamedTuple):
    """A row for each hidden ship at each moment that was sampled."""

    features: Floats
    left: Floats
    """How many hidden ships of each rank there were."""
    ranks: Ints


def samples(matches: Iterable[Match]) -> Samples:
    moments = [moment for match in matches for moment in _moments(match)]
    return Samples(*map(np.concatenate, zip(*moments, strict=True)))


def _moments(match: Match) -> Iterator[Samples]:
    options, moves = match
    state, following = RULES.start(options), {}
    for number, (mover, text) in enumerate(moves[:LAST_TURN], start=1):
        state = RULES.apply(state, mover, RULES.parse(text))
        if number % SAMPLE_EVERY or state.outcome:
            continue
        for seat in SEATS:
            view = RULES.view(state, seat)
            clues = following[seat] = following.get(seat) or Clues(view)
            clues.update(view)
            if ranks := [RANK[state.board[square_at(at, seat)].value] for at in clues.hidden]:
                left = np.array([afloat(view, 1 - seat, hidden=True)] * len(ranks), np.float32)
                yield Samples(features(view, clues), left, np.array(ranks))


def fit(data: Samples, epochs: int) -> Network:
    """Minimise the cross-entropy by Adam, at a rate that falls to zero."""
    random, inputs = np.random.default_rng(1), data.features.shape[1]
    shapes = ((inputs, UNITS), (UNITS,), (UNITS, len(RANKS)), (inputs, len(RANKS)))
    network = Network(*(0.05 * random.standard_normal(shape, np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    steps = epochs * len(data.ranks) // BATCH
    for step in range(steps):
        rows = random.integers(len(data.ranks), size=BATCH)
        slopes = _slopes(network, Samples(*(column[rows] for column in data)))
        rate = RATE * (1 - step / steps)
        for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * part)
    return network


def _slopes(network: Network, data: Samples) -> Network:
    errors = _chances(network.log_odds(data.features), data)
    errors[np.arange(len(errors)), data.ranks] -= 1
    hidden = network.hidden(data.features)
    inner = errors @ network.outer.T * (hidden > 0)
    inputs = data.features.T
    return Network(inputs @ inner, inner.sum(axis=0), hidden.T @ errors, inputs @ errors)


def _chances(log_odds: Floats | float, data: Samples) -> Floats:
    odds = data.left * np.exp(log_odds)
    return odds / odds.sum(axis=1, keepdims=True)


def surprise(log_odds: Floats | float, data: Samples) -> float:
    """Return how many bits a ship's true rank is worth on average, to one who has these odds."""
    return float(-np.log2(_chances(log_odds, data)[np.arange(len(data.ranks)), data.ranks]).mean())


def _weaker_matches(count: int) -> Iterator[Match]:
    pool = [*map(Computer, LEVELS[:-1]), Formation(), ReleasedAdmiral(FIRST_RELEASE)]
    for number in range(count):
        random = Random(f"beliefs {number}")
        options = random.choice(RULES.variants())
        yield options, play("flagship", options, random.sample(pool, 2), random)[1]


@click.command(help=__doc__)
@click.argument("records", type=click.File(), nargs=-1, required=True)
@click.option("--weaker", type=click.IntRange(0), default=300, show_default=True)
@click.option("--epochs", type=click.IntRange(1), default=8, show_default=True)
def main(records: Sequence[TextIO], weaker: int, epochs: int) -> None:
    matches = [json.loads(line) for record in records for line in record]
    matches += _weaker_matches(weaker)
    Random(1).shuffle(matches)
    held_back = len(matches) // 10
    network, test = fit(samples(matches[held_back:]), epochs), samples(matches[:held_back])
    np.savez(NETWORK_FILE, **network._asdict())
    read, counted = surprise(network.log_odds(test.features), test), surprise(0.0, test)
    click.echo(f"In matches held back, a ship's rank took {read:.3f} bits.")
    click.echo(f"By counting alone, it took {counted:.3f}.")


if __name__ == "__main__":
    main()
