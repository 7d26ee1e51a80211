"""A player's work on the enemy's waters: the chosen ship or round, and the pencil marks.

It needs only a fleet and reports, so a match and a puzzle share it.
"""

from textual.binding import Binding

from sshgame.games import Square
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.knowledge import with_mark, with_note
from sshgame.games.salvo.pencil import WATER, write_pencil
from sshgame.games.salvo.report import Report
from sshgame.tui.board import Scale, Tiles
from sshgame.tui.drawing import BAD, DIM, STRONG, TEXT, Line, Span
from sshgame.tui.games.salvo import tiles
from sshgame.tui.games.shooting.tiles import ship_title
from sshgame.words import count

_EARLIER, _LATER = "light('step_round', -1)", "light('step_round', 1)"
WORKSHEET_BINDINGS = [
    Binding("tab", "light('step_ship', 1)", "ship", tooltip="Light where the next ship can lie"),
    Binding("shift+tab", "light('step_ship', -1)", show=False),
    Binding("x", "edit('pencil_water')", show=False, tooltip="Pencil in water, or rub it out"),
    Binding(
        "p", "edit('pencil_ship')", "pencil", tooltip="Pencil in the lit ship, or each that fits"
    ),
    Binding("z", "edit('erase')", show=False, tooltip="Rub out all pencil marks, or undo that"),
    Binding("comma", _EARLIER, show=False, key_display=", .", tooltip="Light up a round"),
    Binding("less_than_sign,left_square_bracket", _EARLIER, show=False),
    Binding("full_stop,greater_than_sign,right_square_bracket", _LATER, show=False),
]
"""Each names a method of the Worksheet. `edit` passes it the cursor's square."""
_MOST_PLACES_NAMED = 4


def hits_in_words(report: Report) -> str:
    return ", ".join(
        f"{ship_title(name)} {'sunk' if name in report.sunk else f'x{hits}'}"
        for name, hits in report.hits.items()
    )


class Worksheet:
    """Either a ship or a round is lit, or neither."""

    def __init__(self, known: Deduction, note: str = "") -> None:
        """`known` has no pencil marks. `note` is an earlier worksheet's."""
        self.known = known
        self.supposed = with_note(known, note)
        """What follows if the pencil marks are right."""
        self.ship: str | None = None
        self.round = 0
        self._erased: dict[Square, str] = {}

    @property
    def note(self) -> str:
        return write_pencil(self.supposed.pencil)

    def follow(self, known: Deduction) -> None:
        """Take in a new report, and drop the marks that it has settled."""
        self.known, self.ship, self.round, self._erased = known, None, 0, {}
        self.supposed = with_note(known, self.note)

    def light_ship(self, name: str | None) -> None:
        self.ship, self.round = None if name == self.ship else name, 0

    def light_round(self, number: int) -> None:
        self.ship, self.round = None, 0 if number == self.round else number

    def step_ship(self, step: int) -> None:
        """Those afloat come first. A sunk ship is skipped once its place is certain."""
        known = self.known
        names: list[str | None] = [None]
        for ship in sorted(known.fleet, key=lambda ship: ship.name in known.sunk):
            found = ship.name in known.sunk and len(known.places(ship.name)) == 1
            if ship.name == self.ship or not found:
                names.append(ship.name)
        self.light_ship(names[(names.index(self.ship) + step) % len(names)])

    def step_round(self, step: int) -> None:
        self.light_round((self.round + step) % (len(self.known.reports) + 1))

    def pencil_water(self, square: Square) -> None:
        """Raises Illegal if the reports have settled the square."""
        self._mark(square, "" if self.supposed.pencil.get(square) == WATER else WATER)

    def pencil_ship(self, square: Square) -> None:
        """The lit ship, or else each in turn that fits. Raises Illegal if the reports forbid it."""
        ships = [self.ship] if self.ship else self.known.ships_open_at(square) or [WATER]
        old = self.supposed.pencil.get(square)
        self._mark(square, [*ships, ""][ships.index(old) + 1 if old in ships else 0])

    def erase(self, _square: Square) -> None:
        """With no marks to rub out, it brings back those that were."""
        marks = dict(self.supposed.pencil)
        self.supposed = self.known.with_pencil({} if marks else self._erased)
        self._erased = marks

    def _mark(self, square: Square, guess: str) -> None:
        marks = with_mark(self.known, self.supposed.pencil, square, guess)
        self.supposed = self.known.with_pencil(marks)

    def tiles(self, scale: Scale) -> Tiles:
        if self.ship:
            return tiles.ship_tiles(self.known, self.supposed, self.ship, scale)
        if self.round:
            return tiles.round_tiles(self.known, self.supposed.pencil, self.round, scale)
        return tiles.overview_tiles(self.known, self.supposed.pencil, scale)

    def tally(self, ship: str) -> Span:
        """What ends the ship's row of the ledger."""
        places = len(self.supposed.places(ship))
        if not places:
            return "no place", BAD
        if ship in self.known.sunk:
            return "sunk", BAD
        return count(places, "place"), DIM

    def summary(self) -> Line:
        """What is lit, in words, or else a warning about the pencil. It may be empty."""
        if self.round:
            hits = hits_in_words(self.known.reports[self.round - 1]) or "All missed"
            return [(f"Round {self.round}. ", STRONG), (f"{hits}.", TEXT)]
        if self.ship:
            return [(f"{ship_title(self.ship)}: ", STRONG), *self._places(self.ship)]
        for ship in self.known.fleet:
            if not self.supposed.places(ship.name):
                return [(f"Your pencil leaves no {ship_title(ship.name)}. z rubs it out.", BAD)]
        return []

    def _places(self, ship: str) -> list[Span]:
        places, without_pencil = self.supposed.places(ship), len(self.known.places(ship))
        if not places:
            return [("no place fits your pencil. z rubs it out.", BAD)]
        text = f"{len(places)} places fit"
        if len(places) <= _MOST_PLACES_NAMED:
            text = " or ".join(f"{p[0]}-{p[-1]}" if len(p) > 1 else str(p[0]) for p in places)
        if len(places) == without_pencil:
            return [(f"{text}.", TEXT)]
        return [(f"{text}.", TEXT), (f" {without_pencil} without pencil.", DIM)]
