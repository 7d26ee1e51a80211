"""What Battleship and Salvo say alike: two grids, and the ships on them."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random

from sshgame.ai import Review, ShootingReview
from sshgame.games import SEATS, Illegal, Malformed, Square
from sshgame.games.shooting.fleets import (
    KEEP_APART,
    SIZE,
    Fleet,
    Layout,
    PlaceFleet,
    Placement,
    Ship,
    move_ship,
)
from sshgame.games.shooting.rules import Fire, ShootingView, Volley
from sshgame.games.squares import all_squares, parse_square
from sshgame.plain.games.description import Description
from sshgame.plain.text.words import sentence
from sshgame.words import count, listed

LIKELIEST_SQUARES_READ = 5

_PUT = re.compile(r"(.+?) ([a-z][0-9]+)(?: (across|down))?")


def ship_name_in_words(ship_name: str) -> str:
    return ship_name.replace("-", " ")


class ShootingDescription(Description[ShootingView]):
    size = SIZE
    move_verbs = ("fire",)

    @abstractmethod
    def announced(self, volley: Volley, square: Square) -> str:
        """What everyone was told of one shot."""

    def damage(self, owner: int, ship: Ship) -> str:
        """What everyone knows of a ship that is afloat."""
        return "afloat"

    def known_water(self, owner: int) -> set[Square]:
        """The untried squares that everyone knows to be empty. It may hold tried ones too."""
        return set()

    @cached_property
    def _water(self) -> list[set[Square]]:
        return [self.known_water(owner) for owner in SEATS]

    @cached_property
    def _volleys(self) -> dict[tuple[int, Square], Volley]:
        return {(1 - v.seat, shot): v for v in self.view.events for shot in v.shots}

    def ship_on(self, owner: int, square: Square) -> str | None:
        placements = zip(self.view.fleet, self.view.layouts[owner] or (), strict=False)
        return next(
            (
                ship_name_in_words(ship.name)
                for ship, placement in placements
                if square in placement
            ),
            None,
        )

    def _state(self, owner: int, square: Square) -> str | None:
        ship, volley = self.ship_on(owner, square), self._volleys.get((owner, square))
        if volley is None:
            deduced = not self.view.layouts[owner] and square in self._water[owner]
            return "certain water" if deduced else ship
        if self.view.layouts[owner]:
            return f"{ship} hit" if ship else "miss"
        return self.announced(volley, square)

    def _contents(self, owner: int, squares: Sequence[Square]) -> str:
        by_state: dict[str, list[str]] = {}
        for square in squares:
            if state := self._state(owner, square):
                by_state.setdefault(state, []).append(str(square))
        return "; ".join(f"{state} at {', '.join(at)}" for state, at in by_state.items())

    def _blank(self, owner: int) -> str:
        return "open water" if self.view.layouts[owner] else "untried"

    def board(self, sides: Sequence[int]) -> list[str]:
        if not sides and self.you is not None:
            sides = [1 - self.you if self.view.turn else self.you]
        lines = []
        for owner in sides or self.sides:
            rows = {row + 1: self._contents(owner, self.row(row)) for row in range(SIZE)}
            filled = [f"Row {number}: {contents}." for number, contents in rows.items() if contents]
            lines += [sentence(f"{self.whose(owner)} waters, A1 to J10:"), *filled]
            lines.append(f"{'The rest' if filled else 'All'} is {self._blank(owner)}.")
        return lines

    def line(self, title: str, squares: Sequence[Square]) -> list[str]:
        return [
            sentence(f"{self.whose(o)} {title}: {self._contents(o, squares) or self._blank(o)}.")
            for o in reversed(self.sides)
        ]

    def square(self, square: Square) -> list[str]:
        return [
            sentence(f"{self.whose(o)} {square}: {self._state(o, square) or self._blank(o)}.")
            for o in reversed(self.sides)
        ]

    def fleet(self, seat: int) -> list[str]:
        layout, tried = self.view.layouts[seat], self.view.tried_by(1 - seat)
        lines = [sentence(f"{self.whose(seat)} fleet:")]
        for index, ship in enumerate(self.view.fleet):
            where, state = f"{ship.length} long", self.damage(seat, ship)
            if layout:
                placement = layout[index]
                hits = [square for square in placement if square in tried]
                where = span(placement)
                state = f"hit at {listed(hits)}" if hits else "unharmed"
            if ship.name in self.view.sunk_by(1 - seat):
                state = "sunk"
            lines.append(f"{ship_name_in_words(ship.name).capitalize()}, {where}: {state}.")
        return lines

    def untried(self) -> list[Square]:
        return [s for s in all_squares(SIZE) if (self.sides[1], s) not in self._volleys]

    def moves(self, start: Square | None) -> list[str]:
        water = self._water[self.sides[1]]
        untried = [square for square in self.untried() if square not in water]
        if start is None:
            besides = f", besides {len(water)} of certain water" if water else ""
            return [
                f"{count(len(untried), 'square is', 'squares are')} untried{besides}.",
                self.how_to_move(),
            ]
        near = [s for s in untried if abs(s.column - start.column) + abs(s.row - start.row) == 1]
        return [self.square(start)[0], f"Untried next to it: {listed(near)}."]

    def how_to_set_up(self) -> list[str]:
        fleet = self.view.fleet
        example = PlaceFleet.of(_in_rows(fleet, may_touch=self.view.may_touch))
        ships = listed(f"{ship_name_in_words(ship.name)} {ship.length}" for ship in fleet)
        return [
            f"Your ships: {ships}.",
            *([] if self.view.may_touch else [KEEP_APART]),
            f"To move one: put {fleet[0].name} B2 across, or down.",
            f"To set up all at once: {example}",
        ]

    def example(self) -> str:
        def far_from_the_middle(square: Square) -> tuple[bool, int, float]:
            distance = abs(square.column - 4.5) + abs(square.row - 4.5)
            return square in self._water[self.sides[1]], sum(square) % 2, distance

        shots = self.view.allowance[self.sides[0]]
        return str(Fire(tuple(sorted(self.untried(), key=far_from_the_middle)[:shots])))

    def heat(self, review: Review) -> str | None:
        assert isinstance(review, ShootingReview)
        fired = sum(event.seat == review.seat for event in self.view.events)
        if fired >= len(review.turns):
            return None
        chance = review.turns[fired].chance
        best = sorted(all_squares(SIZE), key=chance, reverse=True)[:LIKELIEST_SQUARES_READ]
        squares = listed(f"{square} {chance(square):.0%}" for square in best)
        return f"Likeliest for {self.whose(review.seat)} next shot: {squares}."

    def rearranged(self, words: Sequence[str], random: Random) -> tuple[str, list[str]]:
        fleet, layout = self.view.fleet, self.view.layouts[self.sides[0]] or ()
        names = [ship_name_in_words(ship.name) for ship in fleet]
        put = _PUT.fullmatch(ship_name_in_words(" ".join(words)))
        known = put is not None and put[1] in names
        if not (put and known and (put[3] or fleet[names.index(put[1])].length == 1)):
            raise Malformed(f"Write: put {names[0]} B2 across. The ships are {listed(names)}.")
        moved, bow = names.index(put[1]), parse_square(put[2], SIZE)
        across, down = (1, 0) if put[3] == "across" else (0, 1)
        placement = tuple(bow.shifted(across * i, down * i) for i in range(fleet[moved].length))
        if not placement[-1].within(SIZE):
            raise Illegal(f"The {put[1]} is {len(placement)} long, and would be off the edge.")
        after = move_ship(layout, moved, placement, random, may_touch=self.view.may_touch)
        preposition = "from" if len(placement) > 1 else "on"
        lines = [f"The {put[1]} lies {preposition} {span(placement)}."]
        for index, (old, new) in enumerate(zip(layout, after, strict=True)):
            if index != moved and new != old:
                lines.append(f"The {names[index]} made way, to {span(new)}.")
        return str(PlaceFleet.of(after)), lines


def span(placement: Placement) -> str:
    return f"{placement[0]} to {placement[-1]}" if len(placement) > 1 else str(placement[0])


def _in_rows(fleet: Fleet, *, may_touch: bool) -> Layout:
    """A legal layout that is easy to hear: a ship a row, or every other row filled in turn."""
    layout, bow = [], Square(0, 0)
    for ship in fleet:
        if bow.column + ship.length > SIZE:
            bow = Square(0, bow.row + 2)
        layout.append(tuple(bow.shifted(step, 0) for step in range(ship.length)))
        bow = bow.shifted(0, 1) if may_touch else bow.shifted(ship.length + 1, 0)
    return tuple(layout)
