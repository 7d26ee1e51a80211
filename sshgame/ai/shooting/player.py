"""The levels of Battleship and Salvo."""

from abc import abstractmethod
from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats
from sshgame.ai.computer import Computer
from sshgame.ai.review import Analysis
from sshgame.ai.shooting.cadet import cadet_shots
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import SQUARES
from sshgame.ai.shooting.posterior import MAX_EXPLANATIONS, placement_chances
from sshgame.ai.shooting.review import analyse
from sshgame.ai.shooting.salvos import admiral_salvo, captain_salvo
from sshgame.ai.shooting.setup import evasive_layout, expected_priors, uniform_priors
from sshgame.ai.shooting.single_shot import admiral_shot, captain_shot
from sshgame.games import Phase
from sshgame.games.shooting.fleets import PlaceFleet, random_layout
from sshgame.games.shooting.rules import Fire, ShootingView


class ShootingComputer(Computer[ShootingView]):
    def choose(
        self, view: ShootingView, level: str, random: Random, effort: float
    ) -> PlaceFleet | Fire:
        assert view.seat is not None
        admiral = level == "admiral"
        if view.phase is Phase.SETUP:
            draw_layout = evasive_layout if admiral else random_layout
            return PlaceFleet.of(draw_layout(view.fleet, random))
        if level in ("cadet", "lieutenant"):
            return Fire(tuple(cadet_shots(view, random)))

        generator = np.random.default_rng(random.getrandbits(64))
        evidence = Evidence.of(view)
        priors = expected_priors(view.fleet) if admiral else uniform_priors(view.fleet)
        chances = placement_chances(evidence, priors, generator, round(MAX_EXPLANATIONS * effort))
        shots = self.aim(view, level, evidence, chances, generator)
        return Fire(tuple(SQUARES[shot] for shot in sorted(shots)))

    def review(self, match: ShootingView, views: Iterable[ShootingView], seat: int) -> Analysis:
        return analyse(match, seat)

    @abstractmethod
    def aim(
        self, view: ShootingView, level: str, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        """Return the squares, by index, at which the captain or the admiral fires."""


class BattleshipComputer(ShootingComputer):
    def aim(
        self, view: ShootingView, level: str, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        if level == "admiral":
            return [admiral_shot(evidence, chances, random)]
        return [captain_shot(evidence, chances, random)]


class SalvoComputer(ShootingComputer):
    def aim(
        self, view: ShootingView, level: str, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        assert view.seat is not None
        guns = view.allowance[view.seat]
        if level == "admiral":
            marked = view.options["reports"] == "shots"
            return admiral_salvo(evidence, chances, guns, random, shots_marked=marked)
        return captain_salvo(evidence, chances, guns, random)
