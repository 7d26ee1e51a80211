"""Salvo's worksheet, with the ships that the player has placed."""

from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.views import PuzzleView
from sshgame.games import Illegal, Square
from sshgame.games.puzzle.puzzle import (
    FLEET,
    SHIP_NAMES,
    PuzzleDeduction,
    around_draft,
    ends,
    moved,
    place_of,
    ships_by_square,
    unplaced,
    with_guess,
)
from sshgame.games.salvo.pencil import read_pencil
from sshgame.games.shooting.fleets import Placement
from sshgame.tui.board import Scale, Tile, Tiles
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Line, Span
from sshgame.tui.games.salvo import tiles
from sshgame.tui.games.salvo.worksheet import Worksheet
from sshgame.tui.games.shooting.tiles import hull_tiles, ship_letter
from sshgame.words import count


class PuzzleSheet(Worksheet):
    """A placed ship narrows the other ships' places, as a pencil mark does."""

    def __init__(self, view: PuzzleView) -> None:
        super().__init__(PuzzleDeduction(view.rounds, view.grade))
        if not view.answer:
            self.supposed = self.known.with_pencil(read_pencil(view.notes.pencil, FLEET))
        self.draft = view.answer or view.notes.draft
        self.hinted: tuple[Square, ...] = ()

    @property
    def notes(self) -> PuzzleNotes:
        return PuzzleNotes(self.draft, self.note)

    def places(self, ship: str) -> list[Placement]:
        """Return those that fit the reports, the pencil and the other ships."""
        return around_draft(self.supposed, self.draft, ship).places(ship)

    def pencil_ship(self, square: Square) -> None:
        """The lit ship, or else each in turn."""
        ships, old = [self.ship] if self.ship else SHIP_NAMES, self.supposed.pencil.get(square, "")
        self._mark(square, [*ships, ""][ships.index(old) + 1 if old in ships else 0])

    def _mark(self, square: Square, guess: str) -> None:
        self.supposed = self.known.with_pencil(with_guess(self.supposed.pencil, square, guess))

    def place(self, square: Square) -> None:
        """Try the next place through a square, and after the last lift the ship.

        It is the lit ship, or else each that fits, the most certain first. Raises Illegal.
        """
        moving = self.ship or ships_by_square(self.draft).get(square)
        draft = moved(self.draft, moving, None) if moving else self.draft
        room = around_draft(self.supposed, draft)
        ships = [self.ship] if self.ship else unplaced(draft)
        ships.sort(key=lambda ship: len(room.places(ship)))
        choices = [(ship, at) for ship in ships for at in room.places(ship) if square in at]
        if not choices:
            raise Illegal(self._why_not(square))
        for index, (ship, placement) in enumerate(choices):
            if place_of(self.draft, ship) == placement:
                choices = choices[index + 1 :]
                break
        self.draft = moved(draft, *choices[0]) if choices else draft

    def _why_not(self, square: Square) -> str:
        ships = self.known.ships_open_at(square)
        what = f"the {self.ship}" if self.ship else "every ship"
        if not ships or (self.ship and self.ship not in ships):
            return f"The reports rule out {what} at {square}."
        return f"Your ships and pencil marks rule out {what} at {square}."

    def lift(self, square: Square) -> None:
        """The ship on a square, or else the lit one. Raises Illegal if there is none."""
        ship = ships_by_square(self.draft).get(square) or self.ship
        if not (ship and place_of(self.draft, ship)):
            raise Illegal(f"You have no ship at {square}.")
        self.draft = moved(self.draft, ship, None)

    def tiles(self, scale: Scale) -> Tiles:
        if self.round:
            return super().tiles(scale)
        if self.ship:
            room = around_draft(self.supposed, self.draft, self.ship)
            shown = tiles.ship_tiles(self.known, room, self.ship, scale)
        else:
            shown = tiles.overview_tiles(self.known, self.supposed.pencil, scale, latest_lit=False)
        for ship in SHIP_NAMES:
            if placement := place_of(self.draft, ship):
                shown |= hull_tiles(placement, ship_letter(ship))
        for square in self.hinted:
            shown[square] = shown.get(square, Tile())._replace(frame="picked")
        return shown

    def tally(self, ship: str) -> Span:
        if placement := place_of(self.draft, ship):
            return ends(placement), GOOD
        places = len(self.places(ship))
        return (count(places, "place"), DIM) if places else ("no place", BAD)

    def summary(self) -> Line:
        if self.round:
            return super().summary()
        for ship in unplaced(self.draft):
            if not self.places(ship):
                advice = "Backspace lifts a ship" if any(self.draft) else "z rubs out the pencil"
                return [(f"That leaves no place for the {ship}. {advice}.", BAD)]
        if self.ship:
            places = " ".join(map(ends, self.places(self.ship))) or "no place fits."
            return [(f"{self.ship.capitalize()}: ", STRONG), (places, TEXT)]
        return []
