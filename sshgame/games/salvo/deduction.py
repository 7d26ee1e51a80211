"""Where each enemy ship can still lie. It restates the reports, and weighs no odds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from sshgame.games.salvo.pencil import WATER, Pencil
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE, Fleet, Placement, all_placements
from sshgame.games.shooting.rules import ShootingView
from sshgame.games.squares import Square, all_squares

_AROUND = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
_CORNERS = [(across, down) for across, down in _AROUND if across and down]


class _Place(NamedTuple):
    """A mask has a bit for each square, in reading order."""

    placement: Placement
    mask: int
    surroundings: int
    """Its own squares, and all that touch them."""


def _mask(squares: Iterable[Square]) -> int:
    return sum({1 << (at.row * SIZE + at.column) for at in squares if at.within(SIZE)})


def _shifted(squares: Iterable[Square], steps: Sequence[tuple[int, int]]) -> int:
    return _mask(square.shifted(*step) for square in squares for step in steps)


def _squares(mask: int) -> set[Square]:
    return {square for bit, square in enumerate(all_squares(SIZE)) if mask >> bit & 1}


@cache
def _all_places(length: int) -> tuple[_Place, ...]:
    return tuple(
        _Place(p, _mask(p), _shifted(p, _AROUND)) for p in sorted({*all_placements(length)})
    )


def _in_any(places: Iterable[_Place]) -> int:
    return reduce(or_, (place.mask for place in places), 0)


def _in_all(masks: Sequence[int]) -> int:
    return reduce(and_, masks) if masks else 0


class Deduction:
    """A place is open to a ship if it gives that ship's hits in every round, and is clear of what
    is certain of the sunk ships. Where ships may not touch, it keeps clear of the others too.

    Whether the ships afloat fit together is left to the player, whose pencil marks are taken as
    true. So a wrong mark may leave a ship with no place.
    """

    def __init__(
        self,
        fleet: Fleet,
        reports: Sequence[Report],
        pencil: Pencil | None = None,
        *,
        may_touch: bool = True,
    ) -> None:
        """`reports` are those of the salvos fired at this fleet."""
        self.fleet, self.reports, self.may_touch = fleet, reports, may_touch
        self.pencil = pencil or {}
        self.sunk = {name for report in reports for name in report.sunk}
        self._places = {ship.name: _all_places(ship.length) for ship in fleet}
        for report in reports:
            self._apply_report(report)
        self._apply_pencil()
        while self._keep_ships_apart():
            pass
        self._open = {name: _in_any(places) for name, places in self._places.items()}
        self._certain = {
            name: _in_all([place.mask for place in places]) for name, places in self._places.items()
        }

    @classmethod
    def of(cls, view: ShootingView, seat: int | None = None) -> "Deduction":
        """From the salvos of one seat: by default the viewer's, or for a spectator seat 0."""
        seat = (view.seat or 0) if seat is None else seat
        reports = [e for e in view.events if isinstance(e, Report) and e.seat == seat]
        return cls(view.fleet, reports, may_touch=view.may_touch)

    def with_pencil(self, pencil: Pencil) -> "Deduction":
        if pencil == self.pencil:
            return self
        return Deduction(self.fleet, self.reports, dict(pencil), may_touch=self.may_touch)

    def places(self, ship: str) -> list[Placement]:
        return [place.placement for place in self._places[ship]]

    def open_squares(self, ship: str) -> set[Square]:
        """Return the squares that are in at least one of the ship's places."""
        return _squares(self._open[ship])

    def certain_squares(self, ship: str) -> set[Square]:
        """Return the squares that are in all of the ship's places."""
        return _squares(self._certain[ship])

    def ships_open_at(self, square: Square) -> list[str]:
        bit = _mask([square])
        return [name for name, mask in self._open.items() if mask & bit]

    def ship_certain_at(self, square: Square) -> str | None:
        bit = _mask([square])
        return next((name for name, mask in self._certain.items() if mask & bit), None)

    def water(self) -> set[Square]:
        """Return the squares that are open to no ship."""
        return _squares(~reduce(or_, self._open.values()))

    def hits(self) -> Mapping[Square, str | None]:
        """Return the shots that are certain to have hit, each with its ship if that is certain."""
        water = self.water()
        hits: dict[Square, str | None] = {}
        for report in self.reports:
            left = [square for square in report.shots if square not in water]
            if len(left) == report.hit_count:
                for square in left:
                    ships = self.ships_open_at(square)
                    hits[square] = ships[0] if len(ships) == 1 else None
        fired = {square for report in self.reports for square in report.shots}
        for ship in self.fleet:
            hits |= dict.fromkeys(self.certain_squares(ship.name) & fired, ship.name)
        return hits

    def rounds_that_hit(self, ship: str) -> list[int]:
        """Return a round's number for each of its hits on the ship."""
        return [report.round for report in self.reports for _ in range(report.hits.get(ship, 0))]

    def _rule_out(self, ship: str, mask: int) -> bool:
        """Drop the ship's places that have any of these squares. Return whether there were any."""
        before = self._places[ship]
        self._places[ship] = tuple([place for place in before if not place.mask & mask])
        return len(self._places[ship]) < len(before)

    def _apply_report(self, report: Report) -> None:
        shots, water = _mask(report.shots), 0
        if report.hit_squares is not None:
            water = shots & ~_mask(report.hit_squares)
            if not self.may_touch:
                water |= _shifted(report.hit_squares, _CORNERS)
        for name, places in self._places.items():
            hits = report.hits.get(name, 0)
            self._places[name] = tuple(
                [p for p in places if (p.mask & shots).bit_count() == hits and not p.mask & water]
            )

    def _apply_pencil(self) -> None:
        for name, places in self._places.items() if self.pencil else ():
            own = _mask(at for at, guess in self.pencil.items() if guess == name)
            others = [at for at, guess in self.pencil.items() if guess not in (name, WATER)]
            barred = _mask(at for at, guess in self.pencil.items() if guess == WATER)
            barred |= _mask(others) if self.may_touch else _shifted(others, _AROUND)
            self._places[name] = tuple(
                [p for p in places if p.mask & own == own and not p.mask & barred]
            )

    def _keep_ships_apart(self) -> bool:
        """Return whether any place was ruled out."""
        changed = False
        for name, places in self._places.items():
            if not self.may_touch:
                taken = _in_all([place.surroundings for place in places])
            else:
                taken = _in_all([place.mask for place in places]) if name in self.sunk else 0
            for other in self._places if taken else ():
                if other != name:
                    changed |= self._rule_out(other, taken)
        return changed
