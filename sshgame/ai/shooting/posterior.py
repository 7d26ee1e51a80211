"""The chance of each placement, given everything announced about the whole fleet.

There are billions of fleets, so a ship's placements are put in groups that explain the same hits.
An explanation picks one group for each ship so that every hit is explained exactly once. All of
them are listed, or a sample if there are too many. Overlap between ships is counted pair by pair,
which is exact once at most two ships have more than a few placements left, and very close before.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.ai.shooting.evidence import Evidence

MAX_EXPLANATIONS = 3000
FEW_PLACEMENTS = 6
"""A ship with no more placements than this has each in a group of its own."""
FEW_PLACEMENTS_APART = 30
"""The same where ships may not touch, and so get in each other's way far more."""

_TINY = 1e-30


class Prior(NamedTuple):
    """One way in which an opponent may place ships."""

    chance: float
    weights: Floats
    """Each placement's chance, for its ship, before any shot."""


class _Groups:
    """The possible placements, sorted into groups, and the groups into ships."""

    def __init__(self, evidence: Evidence, touching: float) -> None:
        placements = evidence.placements
        possible = np.flatnonzero(evidence.possible)
        ship = placements.ship[possible]
        bits = 1 << np.arange(len(evidence.unnamed_hits))
        hits = bits @ placements.through[evidence.unnamed_hits][:, possible]
        few = FEW_PLACEMENTS if evidence.may_touch else FEW_PLACEMENTS_APART
        alone = (np.bincount(ship) <= few)[ship]
        key = ship << 40 | hits << 12 | possible * alone
        order = key.argsort(kind="stable")
        key = key[order]
        begins = np.concatenate(([True], key[1:] != key[:-1]))

        self.placements: Ints = possible[order]
        self.firsts: Ints = np.flatnonzero(begins)
        self.of_placement: Ints = begins.cumsum() - 1
        self.size: Ints = np.bincount(self.of_placement)
        self.hits: Ints = hits[order[self.firsts]]
        self.all_hits = int(bits.sum())
        ships = np.arange(len(placements.fleet) + 1)
        self.ship_bounds: Ints = ship[order[self.firsts]].searchsorted(ships)

        clear = self._share(placements.apart if evidence.may_touch else placements.isolated)
        if evidence.may_touch and touching != 1:
            clear = touching * clear + (1 - touching) * self._share(placements.spaced)
        self.clear_of_placement: Floats = clear
        """The share of a group (row) that stays clear of a placement (column)."""
        self.clear: Floats = self.mean(self.clear_of_placement)
        """The chance that two groups stay clear of each other."""

    def _share(self, pairs: Ints) -> Floats:
        # No count passes 255, so the bytes of a word never carry into each other.
        counts = np.add.reduceat(pairs[self.placements], self.firsts).view(np.uint8)
        shares: Floats = counts[:, self.placements] / self.size[:, None]
        return shares

    def mean(self, by_placement: Floats) -> Floats:
        means: Floats = np.add.reduceat(by_placement, self.firsts, axis=-1) / self.size
        return means


def placement_chances(
    evidence: Evidence,
    priors: Sequence[Prior],
    random: Generator,
    limit: int = MAX_EXPLANATIONS,
    touching: float = 1.0,
) -> Floats:
    """Each placement's chance of holding its ship. Each ship's placements sum to 1.

    `touching`, above 0, weighs a fleet for each pair of its ships that lie side by side.
    """
    groups = _Groups(evidence, touching)
    # A sample can lose every explanation. A large enough one is the full list, which cannot.
    while not (found := _explain(groups, limit, random)):
        limit *= 4
    explanations, weights = found

    chosen = np.zeros((len(weights), len(groups.size)))
    chosen[np.arange(len(weights)), explanations] = 1
    # Each group's likely company says how much room other ships leave to each of its placements.
    together = (chosen.T * weights) @ chosen
    company = together / (groups.clear * together.diagonal() + _TINY)
    clearance = company[:, groups.of_placement] * groups.clear_of_placement
    room = np.add.reduceat(clearance, groups.ship_bounds[:-1]).prod(axis=0)
    room /= (groups.mean(room) + _TINY)[groups.of_placement]

    # From here on, each array has a row for each prior.
    liking = room * np.array([prior.weights for prior in priors])[:, groups.placements]
    group_liking = groups.mean(liking) + _TINY
    group_chance = (weights * group_liking[:, explanations].prod(axis=1)) @ chosen
    share = (group_chance / (group_liking * groups.size))[:, groups.of_placement]
    chances = np.zeros(len(evidence.possible))
    chances[groups.placements] = [prior.chance for prior in priors] @ (liking * share)
    return evidence.placements.per_ship(chances)


def _explain(groups: _Groups, limit: int, random: Generator) -> tuple[Ints, Floats] | None:
    """A group for each ship (row) in each explanation (column), and the fleets in each."""
    bounds = groups.ship_bounds.tolist()
    reach = np.bitwise_or.reduceat(groups.hits, bounds[:-1]).tolist()
    most = np.maximum.reduceat(np.bitwise_count(groups.hits), bounds[:-1]).tolist()
    waiting = sorted(range(len(reach)), key=lambda ship: bounds[ship] - bounds[ship + 1])

    explanations = np.zeros((0, 1), int)
    weights: Floats = np.ones(1)
    unexplained = np.array([groups.all_hits])
    while waiting:
        ship = waiting.pop()
        own = slice(bounds[ship], bounds[ship + 1])
        beyond_reach = -1
        for other in waiting:
            beyond_reach &= ~reach[other]
        left = unexplained[:, None] ^ groups.hits[own]
        fits = (left & (groups.hits[own] | beyond_reach)) == 0
        fits &= np.bitwise_count(left) <= sum(most[other] for other in waiting)
        earlier, group = fits.nonzero()
        unexplained = left[earlier, group]
        group += own.start
        explanations = explanations[:, earlier]
        weights = weights[earlier] * groups.size[group]
        weights *= groups.clear[explanations, group].prod(axis=0)
        explanations = np.concatenate((explanations, group[None]))
        if len(weights) > limit:
            kept, weights = _sample(weights, limit, random)
            explanations, unexplained = explanations[:, kept], unexplained[kept]
    return (explanations, weights) if weights.any() else None


def _sample(weights: Floats, limit: int, random: Generator) -> tuple[Flags, Floats]:
    """Keep the heavy explanations and a draw of the light ones, reweighted to stay unbiased."""
    floor = weights.sum() / limit if np.count_nonzero(weights) > limit else 0
    kept = weights > floor * random.random(len(weights))
    return kept, np.maximum(weights[kept], floor)


def heat(evidence: Evidence, chances: Floats) -> Floats:
    """Each untried square's chance of a hit."""
    hot: Floats = np.minimum(chances.astype(np.float32) @ evidence.placements.cover, 1)
    return hot * evidence.untried
