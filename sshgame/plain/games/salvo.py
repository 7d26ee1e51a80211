"""Salvo in words: its rounds, where a ship can lie, and the pencil marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from sshgame.games import SEATS, Illegal, Square
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.knowledge import with_note
from sshgame.games.salvo.pencil import Pencil, find_ship
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import Ship
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.plain.games.description import Shorthand
from sshgame.plain.games.shooting import ShootingDescription, ship_name_in_words, span
from sshgame.plain.text.words import sentence
from sshgame.words import count, listed

MOST_PLACES_READ = 12
"""With more than these, the open squares are read row by row."""


class SalvoDescription(ShootingDescription):
    simultaneous = True
    tips = (
        "You each hide a fleet on a grid, then both fire a whole salvo at once. "
        "Type fleet to hear where yours would lie, then ready.",
        "You have a shot for each gun afloat, and must use them all. Try: {example}",
        "You heard which ships you hit, but not which shots did it. "
        "Type ship and a name, such as ship cruiser, to hear where that one can lie.",
        "Two rounds that hit one ship have squares in line with each other. "
        "To try an idea, type pencil B7 water or pencil B7 cruiser, then ship again.",
        "A sunk ship's guns fall silent, so hunt the big ones first.",
    )

    def announced(self, volley: Volley, square: Square) -> str:
        assert isinstance(volley, Report)
        water, hits = self._settled[volley.seat]
        if square in water:
            return "miss"
        if square in hits:
            return f"{ship_name_in_words(hits[square] or '')} hit".strip()
        return f"round {volley.round} shot"

    @cached_property
    def _settled(self) -> list[tuple[set[Square], Mapping[Square, str | None]]]:
        """The certain water and the certain hits that each seat's salvos have shown."""
        deductions = [Deduction.of(self.view, seat) for seat in SEATS]
        return [(known.water(), known.hits()) for known in deductions]

    def known_water(self, owner: int) -> set[Square]:
        return self._settled[1 - owner][0]

    def damage(self, owner: int, ship: Ship) -> str:
        hits = {
            report.round: report.hits[ship.name]
            for report in self.view.events
            if isinstance(report, Report) and report.seat != owner and ship.name in report.hits
        }
        if not hits:
            return "unharmed"
        return f"{count(sum(hits.values()), 'hit')}, {in_rounds(hits)}"

    def _deduction(self, note: str) -> Deduction:
        return with_note(Deduction.of(self.view, self.sides[0]), note)

    def ship(self, typed: str, note: str) -> list[str]:
        deduction = self._deduction(note)
        if typed:
            return describe_ship(deduction, find_ship(typed, self.view.fleet))
        lines = [ship_summary(deduction, ship.name) for ship in self.view.fleet]
        return [*lines, f"To hear the places, type: ship {self.view.fleet[0].name}"]

    def pencil_marks(self, note: str) -> list[str]:
        return describe_pencil(self._deduction(note).pencil)

    def pencilled(self, square: Square, note: str) -> list[str]:
        deduction = self._deduction(note)
        guess = ship_name_in_words(deduction.pencil.get(square, ""))
        lines = [f"{square} is pencilled as {guess}." if guess else f"{square} has no pencil mark."]
        if stuck := [ship.name for ship in self.view.fleet if not deduction.places(ship.name)]:
            lines.append(f"Your marks leave no place for the {ship_name_in_words(stuck[0])}.")
        return lines

    def square(self, square: Square) -> list[str]:
        lines = super().square(square)
        hidden = not self.view.layouts[self.sides[1]]
        if self.view.events and hidden and square not in self.known_water(self.sides[1]):
            lines[0] += f" {describe_square(self._deduction(''), square)}"
        return lines

    def log_line(self, index: int) -> str:
        """A report already names its round."""
        return self.event(index)

    def event(self, index: int) -> str:
        report = self.view.events[index]
        assert isinstance(report, Report)
        whose = self.whose(1 - report.seat)
        shots = ", ".join(map(str, report.shots))
        sentences = [f"Round {report.round}: {self.does(report.seat, 'fire')} at {shots}."]
        sentences += [
            f"{count(n, 'hit')} on {whose} {ship_name_in_words(s)}." for s, n in report.hits.items()
        ]
        if not report.hits:
            sentences.append("No hits.")
        if report.hit_squares:
            sentences.append(f"Hit: {listed(report.hit_squares)}.")
        sentences += [
            sentence(f"{whose} {ship_name_in_words(ship)} is sunk.") for ship in report.sunk
        ]
        return " ".join(sentences)

    def your_move(self) -> str:
        shots = count(self.view.allowance[self.sides[0]], "shot")
        return f"Your move: round {self.view.turn}, {shots}."

    def how_to_move(self) -> str:
        return "Type your squares, on one line or several. The last one fires the salvo."

    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        shots, untried = self.view.allowance[self.sides[0]], self.untried()
        if len(squares) >= shots or self.you not in self.view.to_move or not self.view.turn:
            return Shorthand(move=str(Fire(tuple(squares))))
        for index, square in enumerate(squares):
            if square not in untried:
                raise Illegal(f"You have already fired at {square}.")
            if square in (*aim, *squares[:index]):
                raise Illegal(f"{square} is already in this salvo.")
        left = shots - len(aim) - len(squares)
        if left <= 0:
            return Shorthand(move=str(Fire((*aim, *squares))))
        aim += squares
        return Shorthand(lines=[f"Aiming at {listed(aim)}. {left} more, or type clear."])


def _rows(squares: Iterable[Square]) -> Iterator[str]:
    in_order = sorted(squares, key=lambda square: (square.row, square.column))
    for row, in_row in groupby(in_order, key=lambda square: square.row):
        runs = groupby(enumerate(in_row), key=lambda pair: pair[1].column - pair[0])
        stretches = [span(tuple(square for _, square in run)) for _, run in runs]
        yield f"Row {row + 1}: {', '.join(stretches)}."


def in_rounds(rounds: Collection[int]) -> str:
    return f"in {'rounds' if len(rounds) > 1 else 'round'} {listed(rounds)}"


def ship_summary(deduction: Deduction, ship: str) -> str:
    title, rounds = ship_name_in_words(ship).capitalize(), deduction.rounds_that_hit(ship)
    state = f"hit {in_rounds(rounds)}" if rounds else "not hit"
    if ship in deduction.sunk:
        state = f"sunk, {state}"
    places = count(len(deduction.places(ship)), "place fits", "places fit")
    return f"{title}: {state}. {places}{' with your pencil marks' if deduction.pencil else ''}."


def describe_ship(deduction: Deduction, ship: str) -> list[str]:
    """Return the rounds that hit a ship, and where that leaves it."""
    lines, places = [ship_summary(deduction, ship)], deduction.places(ship)
    if not places:
        return [*lines, "So one of the marks is wrong. Type pencil to hear them."]
    if len(places) > MOST_PLACES_READ:
        lines += ["Its open squares:", *_rows(deduction.open_squares(ship))]
    else:
        lines.append(f"It lies at {listed(map(span, places), 'or')}.")
    if len(places) > 1 and (certain := deduction.certain_squares(ship)):
        lines.append(f"Each place has {listed(sorted(certain))}.")
    return lines


def describe_pencil(pencil: Pencil) -> list[str]:
    lines = []
    for guess in sorted(set(pencil.values())):
        squares = sorted(square for square in pencil if pencil[square] == guess)
        lines.append(f"Pencilled as {ship_name_in_words(guess)}: {listed(squares)}.")
    return lines or ["Nothing is pencilled. For example: pencil B7 water."]


def describe_square(deduction: Deduction, square: Square) -> str:
    """Return which ships are left open at a square."""
    ships = deduction.ships_open_at(square)
    if ship := deduction.ship_certain_at(square):
        return f"The {ship_name_in_words(ship)} must be there."
    return f"Open to: {listed(map(ship_name_in_words, ships))}."
