"""Fit the admiral's weights by play, starting from today's, and write them to `weights.json`.

Each trial shifts every weight up or down at random, sets that admiral against the one with the
opposite shifts, and moves the weights a little towards the better of the two. This is Spall's
simultaneous perturbation. The two play each other, or each plays an opponent from the pool.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TextIO, get_type_hints

import click
import msgspec

from benchmarks.strength.arena import Computer, Player, play
from benchmarks.strength.flagship.formation import Formation
from benchmarks.strength.flagship.passive import fortress, wall
from sshgame.ai.flagship.beliefs.chances import read_chances
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.choice import best_step
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.weights import FITTED, WEIGHTS_FILE, Share, Size, Weights
from sshgame.games import GAMES, Phase
from sshgame.games.flagship.view import FlagshipView

RULES = GAMES["flagship"]
KINDS = get_type_hints(Weights, include_extras=True)
POOL = (Formation(), Formation(), Computer("captain"), wall, fortress)
AGAINST_DRAWS = (
    "late_attack",
    "passive_attack",
    "lead_attack",
    "welcome",
    "passive_welcome",
    "parried",
    "squeeze",
)
"""Only the pool moves these. Between equals a draw costs nothing, so both would learn to wait."""
SHIFT = 0.35
"""Of a size's logarithm, or of a signed weight. A share's log odds shift half as far again."""
RATE, HALVED_AFTER = 0.05, 1500
"""How many shifts the weights move for each point of score, and when that has halved."""


@dataclass
class Candidate:
    """An admiral with other weights. It plays one match."""

    weights: Weights
    work: int
    clues: Clues | None = None

    def __call__(self, view: FlagshipView, random: Random) -> str:
        if view.phase is Phase.SETUP:
            return str(RULES.deal_setup(view.options, view.seat, random))
        self.clues = self.clues or Clues(view)
        self.clues.update(view)
        situation = Situation(view, read_chances(view, self.clues), self.weights)
        return str(situation.move_of(best_step(situation, self.work, 0.02, random)))


def shifted(weights: Weights, shifts: dict[str, int], times: float) -> Weights:
    values = {}
    for name, value in msgspec.structs.asdict(weights).items():
        shift = SHIFT * times * shifts[name]
        if KINDS[name] == Size:
            values[name] = value * math.exp(shift)
        elif KINDS[name] == Share:
            values[name] = value / (value + (1 - value) * math.exp(-1.5 * shift))
        else:
            values[name] = value + shift
    return Weights(**values)


@dataclass
class Fitting:
    work: int
    pool_share: float
    doubtful: Sequence[str] = ()
    record: TextIO | None = None

    def run(self, weights: Weights, trials: range, seed: str) -> Iterator[Weights]:
        """Yield the weights after each trial."""
        for trial in trials:
            random = Random(f"weights {seed} {trial}")
            shifts = {name: random.choice((-1, 1)) for name in KINDS}
            shifts |= {name: 2 * shifts[name] for name in self.doubtful}
            against_pool = random.random() < self.pool_share
            if not against_pool:
                shifts |= dict.fromkeys(AGAINST_DRAWS, 0)
            up, down = (Candidate(shifted(weights, shifts, sign), self.work) for sign in (1, -1))
            if against_pool:
                opponent, match = random.choice(POOL), random.random()
                lead = self._score(up, opponent, match) - self._score(down, opponent, match)
            else:
                lead = self._score(up, down, random.random()) - 0.5
            weights = shifted(weights, shifts, lead * RATE / (1 + trial / HALVED_AFTER))
            yield weights

    def _score(self, player: Player, opponent: Player, seed: float) -> float:
        random = Random(seed)
        options, seat = random.choice(RULES.variants()), random.randrange(2)
        players = (opponent, player) if seat else (player, opponent)
        winner, moves = play("flagship", options, players, random)
        if self.record:
            print(json.dumps([dict(options), moves]), file=self.record, flush=True)
        return 0.5 if winner is None else float(winner == seat)


@click.command(help=__doc__)
@click.option("--trials", type=click.IntRange(1), default=3000, show_default=True)
@click.option("--first", default=0, help="The trial to go on from. Later ones move less.")
@click.option("--work", type=click.IntRange(0), default=0, help="The size of each search.")
@click.option("--pool-share", type=click.FloatRange(0, 1), default=0.05, show_default=True)
@click.option(
    "--doubtful",
    type=click.Choice(list(KINDS)),
    multiple=True,
    metavar="WEIGHT",
    help="Shift it twice as far.",
)
@click.option("--seed", default="1", show_default=True)
@click.option("--record", type=click.File("a"), help="Keep the matches here, for fit_beliefs.")
def main(
    trials: int,
    first: int,
    work: int,
    pool_share: float,
    doubtful: Sequence[str],
    seed: str,
    record: TextIO | None,
) -> None:
    fitting = Fitting(work, pool_share, doubtful, record)
    for done, weights in enumerate(fitting.run(FITTED, range(first, trials), seed), first + 1):
        if done % 50 == 0 or done == trials:
            rounded = {name: float(f"{getattr(weights, name):.3g}") for name in KINDS}
            WEIGHTS_FILE.write_text(json.dumps(rounded, indent=1) + "\n")
            click.echo(f"{done} trials")


if __name__ == "__main__":
    main()
