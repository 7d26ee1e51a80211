"""Aiming in Salvo."""

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats, Ints
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.posterior import heat
from sshgame.ai.shooting.single_shot import sweep_bonus

# What each is worth, against one natural unit of information about a ship with one gun.
HIT = 1.2
SINKING = 2.0
GUN_SILENCED = 0.5
INFORMATION_PER_EXTRA_GUN = 0.3
SWEEP = 1.5
INFORMATION_FROM_MARKS = 0.8
"""The share of what marked shots say that counts. The rest is lost when two ships are hit."""


class _Planner:
    """Values a salvo by what its report would teach, its hits, and the guns it would silence."""

    def __init__(self, evidence: Evidence, chances: Floats, shots_marked: bool) -> None:
        placements = evidence.placements
        self._shots_marked = shots_marked
        live = np.flatnonzero(chances > 0)
        self._ship = placements.ship[live]
        self._cover = placements.cover[live]
        self._chance_at = self._cover * chances[live, None].astype(np.float32)
        self._chances = chances[live]
        self._counts = int(placements.length.max()) + 1

        guns = np.array([ship.shots for ship in placements.fleet])[:, None]
        unhit = np.zeros_like(guns)
        unhit[self._ship, 0] = evidence.unhit[live]
        count = np.arange(self._counts)
        self._reward = HIT * count + (count == unhit) * (SINKING + GUN_SILENCED * guns)
        self._information_weight = 1 + INFORMATION_PER_EXTRA_GUN * (guns - 1)

    def worth_of_adding(self, shots: list[int]) -> Floats:
        """For each square, the value of the salvo with that square added."""
        ships = len(self._reward)
        hits: Ints = self._cover[:, shots].sum(axis=1).astype(int)
        report = self._ship * self._counts + hits
        in_report = np.arange(ships * self._counts)[:, None] == report
        # A further shot moves the placements through its square to the report with one more hit.
        moved = in_report.astype(np.float32) @ self._chance_at
        chance = (in_report @ self._chances)[:, None] - moved
        chance[1:] += moved[:-1]
        information_weight = np.repeat(self._information_weight, self._counts)
        information = information_weight @ _entropy(chance)
        if self._shots_marked:
            information += INFORMATION_FROM_MARKS * (self._information_by_shot(shots) - information)
        worth: Floats = self._reward.ravel() @ chance + information
        return worth

    def _information_by_shot(self, shots: list[int]) -> Floats:
        """What the salvo would teach if each ship said which of the shots had struck it."""
        struck = (self._cover[:, shots] @ (1 << np.arange(len(shots)))).astype(int)
        report = self._ship << len(shots) | struck
        reports = np.unique(report)
        in_report = reports[:, None] == report
        hit = in_report.astype(np.float32) @ self._chance_at
        miss = (in_report @ self._chances)[:, None] - hit
        information_weight = self._information_weight[reports >> len(shots), 0]
        information: Floats = information_weight @ (_entropy(hit) + _entropy(miss))
        return information


def _entropy(chance: Floats) -> Floats:
    entropy: Floats = -chance * np.log(np.maximum(chance, 1e-12))
    return entropy


def admiral_salvo(
    evidence: Evidence, chances: Floats, guns: int, random: Generator, *, shots_marked: bool
) -> list[int]:
    """Add the best shot until the salvo is full, then choose each again in view of the rest."""
    planner = _Planner(evidence, chances, shots_marked)
    bias = SWEEP * sweep_bonus(evidence, chances, random)
    bias += 0.01 * random.random(len(bias))
    bias[~evidence.untried] = -np.inf
    shots: list[int] = []
    for _ in range(2 * guns):
        if len(shots) == guns:
            del shots[0]
        worth = planner.worth_of_adding(shots) + bias
        worth[shots] = -np.inf
        shots.append(int(worth.argmax()))
    return shots


def careful_salvo(
    evidence: Evidence, chances: Floats, guns: int, misjudgement: float, random: Generator
) -> list[int]:
    """Likely squares, judged by eye: each chance is misread, by a factor of e**misjudgement."""
    guess = heat(evidence, chances) * random.lognormal(0, misjudgement, len(evidence.untried))
    shots: list[int] = np.where(evidence.untried, -guess, 1).argsort()[:guns].tolist()
    return shots
