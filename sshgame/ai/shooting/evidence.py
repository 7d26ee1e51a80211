"""What the answers so far say about each enemy ship taken alone."""

from collections.abc import Sequence

import numpy as np

from sshgame.ai.arrays import Flags, Ints
from sshgame.ai.shooting.placements import SQUARES, indices, placements_of
from sshgame.games.battleship.rules import Shot
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import Fleet
from sshgame.games.shooting.rules import ShootingView, Volley


class Evidence:
    def __init__(self, fleet: Fleet, volleys: Sequence[Volley], *, may_touch: bool = True) -> None:
        self.may_touch = may_touch
        self.placements = placements_of(fleet)
        tried = indices(shot for volley in volleys for shot in volley.shots)
        self.untried: Flags = np.ones(len(SQUARES), bool)
        self.untried[tried] = False
        self.unhit: Ints = self.placements.length - self._shots_on(tried)
        """How many of each placement's squares have not been fired at."""
        self.possible: Flags = np.ones(len(self.placements.ship), bool)
        """The placements that agree with every answer."""
        self.unnamed_hits: list[int] = []
        """Battleship's hits, which some ship must explain. Salvo's counts name their ships."""
        if shots := [volley for volley in volleys if isinstance(volley, Shot)]:
            self._apply_shots(shots)
        for volley in volleys:
            if isinstance(volley, Report):
                self._apply_report(volley)

    @classmethod
    def of(cls, view: ShootingView) -> "Evidence":
        own = [volley for volley in view.events if volley.seat == view.seat]
        return cls(view.fleet, own, may_touch=view.may_touch)

    def _apply_shots(self, shots: list[Shot]) -> None:
        hits = [shot for shot in shots if shot.result != "miss"]
        self.unnamed_hits = indices(hit.square for hit in hits)
        struck = self.placements.through[self.unnamed_hits]
        landed = struck.cumsum(axis=0, dtype=np.int8)
        on_no_miss = self.placements.length - self.unhit == struck.sum(axis=0, dtype=np.int8)
        # It fits if the hit that would have sunk it, and no other, was answered with its name.
        would_sink = struck & (landed == self.placements.length)
        numbers = {ship.name: number for number, ship in enumerate(self.placements.fleet)}
        named = np.array([numbers[hit.ship] if hit.ship else -1 for hit in hits])
        is_named = named[:, None] == self.placements.ship
        on_another_wreck = struck.astype(bool) & (named[:, None] >= 0) & ~is_named
        self.possible = on_no_miss & ((would_sink == is_named) & ~on_another_wreck).all(axis=0)
        self._keep_away_from(self.unnamed_hits)

    def _apply_report(self, report: Report) -> None:
        # The counts already say which ships sank.
        counts = np.array([report.hits.get(ship.name, 0) for ship in self.placements.fleet])
        self.possible &= self._shots_on(indices(report.shots)) == counts[self.placements.ship]
        if report.hit_squares is not None:
            misses = indices(set(report.shots) - set(report.hit_squares))
            self.possible &= self._shots_on(misses) == 0
            self._keep_away_from(indices(report.hit_squares))

    def _keep_away_from(self, hits: list[int]) -> None:
        if not self.may_touch:
            self.possible &= ~self.placements.beside[hits].any(axis=0)

    def _shots_on(self, squares: list[int]) -> Ints:
        landed: Ints = self.placements.through[squares].sum(axis=0, dtype=np.int8)
        return landed
