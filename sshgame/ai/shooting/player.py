"""The levels of Battleship and Salvo."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from random import Random
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats
from sshgame.ai.computer import Computer
from sshgame.ai.review import Analysis
from sshgame.ai.shooting.careless import careless_shots
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.habits import expect, uniform_priors
from sshgame.ai.shooting.placements import SQUARES
from sshgame.ai.shooting.posterior import MAX_EXPLANATIONS, placement_chances
from sshgame.ai.shooting.review import analyse
from sshgame.ai.shooting.salvos import admiral_salvo, careful_salvo
from sshgame.ai.shooting.setup import evasive_layout
from sshgame.ai.shooting.single_shot import admiral_shot, careful_shot
from sshgame.games import Phase
from sshgame.games.shooting.fleets import Layout, PlaceFleet, placement_between, random_layout
from sshgame.games.shooting.rules import Fire, ShootingView


class Flaws(NamedTuple):
    """How a level falls short of the admiral. They are set to make the steps even."""

    careless: float
    """The share of shots fired without working anything out."""
    error: float
    """In the rest: `lapses` in Battleship, and `misjudgement` in Salvo."""
    heedless: float = 1.0
    """The share of careless turns that overlook the certain water, where ships may not touch."""
    attention: float = 0.65
    """The share of careless shots that try beside a recent hit."""


class ShootingComputer(Computer[ShootingView]):
    flaws: ClassVar[Mapping[str, Flaws]]
    """For each level but the admiral."""

    def choose(
        self, view: ShootingView, level: str, random: Random, effort: float
    ) -> PlaceFleet | Fire:
        assert view.seat is not None
        flaws = self.flaws.get(level)
        if view.phase is Phase.SETUP:
            draw_layout = random_layout if flaws else evasive_layout
            return PlaceFleet.of(draw_layout(view.fleet, random, may_touch=view.may_touch))

        guns = view.allowance[view.seat]
        if flaws:
            guns -= sum(random.random() < flaws.careless for _ in range(guns))
        shots = self._aim(view, flaws, guns, random, effort) if guns else []
        aimed = [SQUARES[shot] for shot in shots]
        if flaws and len(aimed) < view.allowance[view.seat]:
            aimed = careless_shots(
                view, aimed, random, attention=flaws.attention, heedless=flaws.heedless
            )
        return Fire(tuple(sorted(aimed)))

    def _aim(
        self, view: ShootingView, flaws: Flaws | None, guns: int, random: Random, effort: float
    ) -> list[int]:
        generator = np.random.default_rng(random.getrandbits(64))
        evidence, limit = Evidence.of(view), round(MAX_EXPLANATIONS * effort)
        if flaws:
            chances = placement_chances(evidence, uniform_priors(view.fleet), generator, limit)
            return self.aim_carefully(evidence, chances, guns, flaws.error, generator)
        priors, touching = expect(view.fleet, tuple(map(self._layout, self.earlier_setups)))
        chances = placement_chances(evidence, priors, generator, limit, touching)
        return self.aim_best(view, evidence, chances, generator)

    def _layout(self, setup: str) -> Layout:
        """An earlier set-up may be of any fleet."""
        move = self.game.parse(setup)
        assert isinstance(move, PlaceFleet)
        return tuple(placement_between(*ends) for ends in move.ends)

    def review(self, match: ShootingView, views: Iterable[ShootingView], seat: int) -> Analysis:
        return analyse(self.game, match, seat)

    @abstractmethod
    def aim_best(
        self, view: ShootingView, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        """Return the squares, by index, at which the admiral fires."""

    @abstractmethod
    def aim_carefully(
        self, evidence: Evidence, chances: Floats, guns: int, error: float, random: Generator
    ) -> list[int]:
        """Return the squares, by index, for the shots that a lower level thinks about."""


class BattleshipComputer(ShootingComputer):
    fewest_graded_moves = 10
    flaws: ClassVar = {
        "cadet": Flaws(careless=1.0, error=1.0, heedless=0.5, attention=0.5),
        "lieutenant": Flaws(careless=0.94, error=1.0, heedless=0.33),
        "captain": Flaws(careless=0.4, error=1.0, heedless=0.35),
        "commodore": Flaws(careless=0.0, error=0.33),
    }

    def aim_best(
        self, view: ShootingView, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        return [admiral_shot(evidence, chances, random)]

    def aim_carefully(
        self, evidence: Evidence, chances: Floats, guns: int, error: float, random: Generator
    ) -> list[int]:
        return [careful_shot(evidence, chances, error, random)]


class SalvoComputer(ShootingComputer):
    flaws: ClassVar = {
        "cadet": Flaws(careless=0.85, error=1.5),
        "lieutenant": Flaws(careless=0.58, error=1.3),
        "captain": Flaws(careless=0.3, error=1.15),
        "commodore": Flaws(careless=0.0, error=0.75),
    }

    def aim_best(
        self, view: ShootingView, evidence: Evidence, chances: Floats, random: Generator
    ) -> list[int]:
        assert view.seat is not None
        marked = view.options["reports"] == "shots"
        guns = view.allowance[view.seat]
        return admiral_salvo(evidence, chances, guns, random, shots_marked=marked)

    def aim_carefully(
        self, evidence: Evidence, chances: Floats, guns: int, error: float, random: Generator
    ) -> list[int]:
        return careful_salvo(evidence, chances, guns, error, random)
