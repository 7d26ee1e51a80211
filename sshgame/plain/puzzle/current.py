"""The puzzle that a plain-mode connection has open."""

import re
from collections.abc import Sequence

from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.views import PuzzleView
from sshgame.backend.session.session import Session
from sshgame.games import Illegal, Malformed, Square, parse_square
from sshgame.games.puzzle.draft import Draft, around_draft, moved, place_of, ships_by_square
from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.knowledge import with_note
from sshgame.games.salvo.pencil import Pencil, find_ship, write_pencil
from sshgame.games.shooting.fleets import SIZE, Placement, all_placements
from sshgame.words import count, listed

_PUT = re.compile(r"([a-z]+) ([a-z][0-9]+)(?: (across|down)|[ -]+([a-z][0-9]+))")


class CurrentPuzzle:
    def __init__(self, session: Session, view: PuzzleView) -> None:
        self._session = session
        self.view = view
        self.known = Deduction(FLEET, view.rounds)
        self.pencilled = with_note(self.known, view.notes.pencil)
        self._draft = view.notes.draft

    @property
    def draft(self) -> Draft:
        return self.view.answer or self._draft

    def change(self, *, draft: Draft | None = None, pencil: Pencil | None = None) -> None:
        """Raises Illegal once it is solved."""
        if self.view.answer:
            raise Illegal("This puzzle is solved. Type puzzles for the other days, or lobby.")
        self._draft = draft or self._draft
        if pencil is not None:
            self.pencilled = self.known.with_pencil(pencil)
        notes = PuzzleNotes(self._draft, write_pencil(self.pencilled.pencil))
        self._session.puzzles.save_notes(self.view.day, notes)

    def put(self, typed: str) -> str:
        """Place a ship, and return its name. Raises Malformed or Illegal."""
        ship, placement = _read_placement(typed)
        others = ships_by_square(moved(self.draft, ship, None))
        if taken := next((square for square in placement if square in others), None):
            other = others[taken]
            raise Illegal(f"Your {other} is on {taken}. To lift it, type: clear {other}")
        self.change(draft=moved(self.draft, ship, placement))
        return ship

    def supposed(self, moving: str | None = None) -> Deduction:
        return around_draft(self.pencilled, self.draft, moving)

    def stuck(self) -> list[str]:
        """Return a line for each ship that has no place left."""
        supposed = self.supposed()
        return [
            f"That leaves no place for the {ship.name}."
            for ship in FLEET
            if not (place_of(self.draft, ship.name) or supposed.places(ship.name))
        ]

    def ship_line(self, ship: str) -> str:
        if placement := place_of(self.draft, ship):
            return f"{ship.capitalize()}: placed at {placement[0]} to {placement[-1]}."
        return f"{ship.capitalize()}: {self._how_many_fit(ship)}."

    def places_of(self, ship: str) -> list[str]:
        """Return the rounds that hit a ship, and where that and the player's guesses leave it."""
        supposed, rounds = self.supposed(moving=ship), self.known.rounds_that_hit(ship)
        hit = f"hit in round{'s' * (len(rounds) > 1)} {listed(rounds)}"
        lines = [f"{ship.capitalize()}: {hit}. {self._how_many_fit(ship)}."]
        if not (places := supposed.places(ship)):
            return [*lines, "So another ship or a pencil mark is wrong."]
        lines.append(f"It lies at {listed((f'{at[0]} to {at[-1]}' for at in places), 'or')}.")
        if len(places) > 1 and (certain := supposed.certain_squares(ship)):
            lines.append(f"Each place has {listed(sorted(certain))}.")
        return lines

    def _how_many_fit(self, ship: str) -> str:
        left, at_first = len(self.supposed(moving=ship).places(ship)), len(self.known.places(ship))
        if left == at_first:
            return count(left, "place fits", "places fit")
        return f"{count(at_first, 'place')} by its reports, and your guesses leave {left}"

    def contents(self, squares: Sequence[Square]) -> str:
        """Return the shots and the placed ships on these squares. It may be empty."""
        rounds = {shot: report.round for report in self.view.rounds for shot in report.shots}
        parts = [f"{square} round {rounds[square]}" for square in squares if square in rounds]
        ships = ships_by_square(self.draft)
        for name in dict.fromkeys(ships[square] for square in squares if square in ships):
            parts.append(f"your {name} on {listed(s for s in squares if ships.get(s) == name)}")
        return ", ".join(parts)


def _read_placement(typed: str) -> tuple[str, Placement]:
    put = _PUT.fullmatch(typed.lower())
    if put is None:
        raise Malformed("Write: put cruiser B2 to E2, or put cruiser B2 across, or down.")
    name, bow = find_ship(put[1], FLEET), parse_square(put[2], SIZE)
    length = next(ship.length for ship in FLEET if ship.name == name)
    if put[4]:
        stern = parse_square(put[4], SIZE)
    else:
        stern = bow.shifted(length - 1, 0) if put[3] == "across" else bow.shifted(0, length - 1)
    for placement in all_placements(length):
        if {placement[0], placement[-1]} == {bow, stern}:
            return name, placement
    raise Illegal(f"The {name} is {length} long, and must lie straight and on the board.")
