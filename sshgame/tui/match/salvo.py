"""The battle in Salvo: choosing a volley, and the ledger and pencil for working out what hit."""

from functools import partial
from typing import TYPE_CHECKING

from sshgame.games import Square
from sshgame.games.salvo.rules import Report
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.games.squares import all_squares
from sshgame.tui.boards import LARGE, MEDIUM, SMALL, Scale, Tile, grid_size, ship_title
from sshgame.tui.boards.sprites import AIM, MISS, OPEN, SUNK
from sshgame.tui.boards.waters import ship_letter
from sshgame.tui.kit import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Hints, Line, Region, Span, ink
from sshgame.tui.match.shooting import FLEET_ROWS, GunneryBattle
from sshgame.tui.match.station import columns_of

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

_NAMES = {str(square): square for square in all_squares(SIZE)}
_ROUND_KEYS = {",": -1, "<": -1, "[": -1, "wheelup": -1, ".": 1, ">": 1, "]": 1, "wheeldown": 1}
_ADVICE = (
    "The keys , and . light a round's squares on the board. "
    "There, p pencils in the ship that you suspect."
)
_WATER = "~"
_LEDGER_LABELS = 15


class SalvoBattle(GunneryBattle):
    panes = ("enemy", "ledger", "fleet")
    fires_on_enter = False

    def __init__(self, page: "MatchPage") -> None:
        marks, pencil = (page.handle.notes.get(name, "").split() for name in ("marks", "pencil"))
        self.marks = [_NAMES[name] for name in marks if name in _NAMES]
        self.pencil = {_NAMES[note[:-1]]: note[-1] for note in pencil if note[:-1] in _NAMES}
        self.lit = 0
        """The round whose squares are lit, or 0."""
        super().__init__(page)

    @property
    def reports(self) -> list[Report]:
        return [e for e in self.view.events if isinstance(e, Report) and e.seat == self.near]

    @property
    def unmarked(self) -> int:
        return self.view.allowance[self.near] - len(self.marks)

    def update(self) -> None:
        super().update()
        tried = self.view.tried_by(self.near)
        untried = [square for square in self.view.pending or self.marks if square not in tried]
        self.marks = untried[: self.view.allowance[self.near]]
        self._annotate()

    def _annotate(self) -> None:
        tiles = self.targets = dict(self.waters[1 - self.near])
        if self.page.playing:
            for square, guess in self.pencil.items():
                tile = self.tile_at(square)
                if tile.ground in ("sea", "shot"):
                    tiles[square] = tile._replace(text=tile.text.strip(OPEN) + guess)
            tiles |= dict.fromkeys(self.marks, Tile(AIM, "blaze" if self.my_turn else "shot"))
        for square in self.reports[self.lit - 1].shots if self.lit else ():
            tiles[square] = tiles[square]._replace(frame="picked")

    def _edited(self) -> None:
        self.page.handle.save_notes(
            marks=" ".join(map(str, self.marks)),
            pencil=" ".join(f"{square}{guess}" for square, guess in self.pencil.items()),
        )
        self._annotate()

    def _toggle(self, square: Square) -> None:
        if not self.my_turn:
            self.page.refuse("Your salvo is sent, and it stands.")
        elif square in self.marks:
            self.marks.remove(square)
        elif not self.unmarked:
            self.page.refuse("Every shot is marked. Enter fires; Space unmarks one.")
        elif not self.already_tried(square):
            self.marks.append(square)
        self._edited()

    def choose(self, square: Square) -> None:
        if self.my_turn and not self.unmarked:
            self.page.send(Fire(tuple(self.marks)))
        elif self.my_turn and square in self.marks:
            self.page.refuse(f"{square} is marked. Mark {self.unmarked} more to fire.")
        else:
            self._toggle(square)

    def clicked(self, square: Square) -> None:
        self.cursor.square = square
        self._toggle(square)

    def _guess(self, square: Square) -> None:
        guesses = ["", *(ship_letter(ship.name).lower() for ship in self.view.fleet), _WATER]
        old = self.pencil.pop(square, "")
        new = guesses[(guesses.index(old) + 1) % len(guesses)] if old in guesses else ""
        if self.tile_at(square).ground in ("spent", "fire"):
            self.page.refuse(f"{square} is certain already.")
        elif new:
            self.pencil[square] = new
        self._edited()

    def _light(self, number: int, *_: int) -> None:
        self.lit = 0 if number == self.lit else number % (len(self.reports) + 1)
        self._annotate()

    def press(self, key: str) -> bool:
        aiming = self.page.playing and self.grid is not None
        if key in _ROUND_KEYS:
            self._light(self.lit + _ROUND_KEYS[key])
        elif key == "space" and aiming:
            self._toggle(self.cursor.square)
        elif key == "backspace" and aiming and self.marks:
            self._toggle(self.marks[-1])
        elif key in ("p", "P") and aiming:
            self._guess(self.cursor.square)
        else:
            return super().press(key)
        return True

    def draw_side_by_side(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        """Where the boards are large, the player's own shrinks to make room for the ledger."""
        rows, enemy = len(self.view.fleet) + 1, 1 - self.near
        width, height = grid_size(SIZE, scale)
        stacked = area.height >= height + rows
        own = scale if stacked else MEDIUM if scale == LARGE else SMALL
        beside = width if stacked else max(grid_size(SIZE, own)[0], 40)
        left, right = columns_of(area, width, beside, height + (rows + 1 if stacked else 2))
        under_enemy = self.draw_waters(canvas, left, enemy, scale)
        under_own = self.draw_waters(canvas, right, self.near, own)
        if stacked:
            spare = under_enemy.height - rows
            self._draw_ledger(canvas, under_enemy.grow((max(-spare, 0), 3, 0, 3)))
            self.draw_ships(canvas, under_own, self.near)
        else:
            self.draw_ships(canvas, under_enemy, enemy)
            fleet = Region(under_own.x, under_own.y, beside - 3, FLEET_ROWS)
            self.draw_ships(canvas, fleet, self.near)
            self._draw_ledger(canvas, Region(fleet.x, fleet.bottom + 1, fleet.width, rows))

    def draw_pane(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        if self.panes[self.pane] == "ledger":
            self._draw_ledger(canvas, area.grow((-1, 3, 0, 2)))
            canvas.paragraph(area, len(self.view.fleet) + 3, _ADVICE, DIM)
        else:
            super().draw_pane(canvas, area, scale)

    def _draw_ledger(self, canvas: Canvas, area: Region) -> None:
        reports, room = self.reports, (area.width - _LEDGER_LABELS) // 3
        first = max(min(len(reports) - room, (self.lit or len(reports)) - 1), 0)
        sunk = self.view.sunk_by(self.near)
        canvas.fill(Region(area.x, area.y, area.width, len(self.view.fleet) + 1), "panel")
        canvas.line(area, 0, f"{'Hits by round':14}{'◂' if first else ''}", DIM, on="panel")
        for row, ship in enumerate(self.view.fleet, 1):
            hits = sum(report.hits.get(ship.name, 0) for report in reports)
            tally = (SUNK * 3, BAD) if ship.name in sunk else (f"{hits}/{ship.length}", DIM)
            canvas.line(area, row, [(f"{ship_title(ship.name):12}", TEXT), tally], on="panel")
        for index, report in enumerate(reports[first : first + room]):
            column = Region(area.x + _LEDGER_LABELS + 3 * index, area.y, 3, area.height)
            lit = report.round == self.lit
            ground = "lit" if lit else "panel"
            number = f"{'▸' * lit}{report.round}"
            canvas.line(column, 0, f"{number:>3}", STRONG if lit else DIM, on=ground)
            for row, ship in enumerate(self.view.fleet, 1):
                hits = report.hits.get(ship.name, 0)
                cell = ink("bright" if lit else "gold" if hits else "dim", bold=bool(hits))
                canvas.line(column, row, f"{hits or MISS:>3}", cell, on=ground)
            canvas.hotspot(column, partial(self._light, report.round))

    def latest(self) -> tuple[Volley, ...]:
        return self.view.events[-2:]

    def describe(self, volley: Volley) -> list[Span]:
        assert isinstance(volley, Report)
        hits = [
            f"{ship_title(name)} {'sunk' if name in volley.sunk else f'x{count}'}"
            for name, count in volley.hits.items()
        ]
        if not hits:
            return [(f"{self.page.name_of(volley.seat)} missed.", TEXT)]
        result = (", ".join(hits) + ".", GOOD if volley.seat == self.near else BAD)
        return [(f"{self.page.name_of(volley.seat)} hit ", TEXT), result]

    def news(self) -> list[Line]:
        if self.lit:
            return [[(f"Round {self.lit}: ", STRONG), *self.describe(self.reports[self.lit - 1])]]
        return [self.describe(v) for v in sorted(self.latest(), key=lambda v: v.seat != self.near)]

    def instruction(self) -> Line:
        shots = f"{self.unmarked} more square{'s' * (self.unmarked != 1)}"
        todo = f"Mark {shots}." if self.unmarked else "Enter fires the salvo."
        return [(f"Round {self.view.turn}. ", STRONG), (todo, TEXT)]

    def hints(self) -> Hints:
        rounds = [(", .", "rounds")] if self.reports else []
        if not self.page.playing:
            return [*self.pane_hint(), *rounds]
        act = ("space", "mark") if self.unmarked else ("enter", "fire")
        return [act, *self.pane_hint(), ("arrows or B7", "aim"), ("p", "pencil"), *rounds]
