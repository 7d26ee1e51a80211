"""The reference players that the levels are measured against. All set up uniformly."""

from collections.abc import Sequence
from random import Random

import numpy as np

from benchmarks.strength.arena import Player
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.habits import uniform_priors
from sshgame.ai.shooting.placements import SQUARES, placements_of, touching_pairs
from sshgame.ai.shooting.posterior import Prior, heat, placement_chances
from sshgame.ai.shooting.single_shot import admiral_shot
from sshgame.games import GAMES, Phase, View
from sshgame.games.shooting.fleets import Fleet, Layout, random_layout
from sshgame.games.shooting.rules import Fire, ShootingView


def random_mover(view: View, random: Random) -> str:
    return str(GAMES[view.game].random_move(view, random))


def density(view: ShootingView, random: Random) -> str:
    """Fires at the squares likeliest to hold a ship of a uniform fleet, in either game."""
    if view.phase is Phase.SETUP:
        return random_mover(view, random)
    generator = np.random.default_rng(random.getrandbits(64))
    evidence = Evidence.of(view)
    hot = heat(evidence, placement_chances(evidence, uniform_priors(view.fleet), generator))
    order = np.lexsort((generator.random(len(hot)), -hot.round(5), ~evidence.untried))
    return str(Fire(tuple(SQUARES[square] for square in order[: view.allowance[view.seat]])))


def learnt_hunter(fleet: Fleet, seen: Sequence[Layout]) -> Player:
    """The admiral's own aim, expecting each placement as often as it or a mirror image was seen.

    It has also learnt how often ships touch.
    """
    placements = placements_of(fleet)
    grids = placements.cover.reshape(-1, 10, 10)
    shapes = [
        min(np.rot90(side, turns).tobytes() for side in (grid, grid.T) for turns in range(4))
        for grid in grids
    ]
    _, kind = np.unique(np.array(shapes), return_inverse=True)
    counts = np.ones(kind.max() + 1)
    for layout in seen:
        for placement in layout:
            counts[kind[placements.squares.index(placement)]] += 1
    priors = [Prior(1, placements.per_ship((counts / np.bincount(kind))[kind]))]
    chance = Random(0)
    uniform = [random_layout(fleet, chance) for _ in seen]
    touching = sum(map(touching_pairs, seen)) / sum(map(touching_pairs, uniform))

    def hunt(view: ShootingView, random: Random) -> str:
        generator = np.random.default_rng(random.getrandbits(64))
        evidence = Evidence.of(view)
        chances = placement_chances(evidence, priors, generator, touching=touching)
        return str(Fire((SQUARES[admiral_shot(evidence, chances, generator)],)))

    return hunt
