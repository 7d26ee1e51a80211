"""The battle in Salvo: choosing a volley, and the ledger and pencil for working out what hit."""

from textual.binding import Binding

from sshgame.games import Square, all_squares
from sshgame.games.salvo.rules import Report
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.tui.board import STANDARD_SCALES, Scale, Tile, grid_size
from sshgame.tui.board.tile import AIM, OPEN
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, Region, Span
from sshgame.tui.games.base import PanelOwner, columns_of, cursor_bindings
from sshgame.tui.games.salvo.ledger import draw_ledger
from sshgame.tui.games.shooting.play import FLEET_ROWS, NEXT_PANE, Pane, ShootingPanel
from sshgame.tui.games.shooting.tiles import ship_letter, ship_title

_SQUARES = {str(square): square for square in all_squares(SIZE)}
_ADVICE = (
    "The keys , and . light a round's squares on the board. "
    "There, p pencils in the ship that you suspect."
)
_WATER = "~"
_LEDGER_WIDTH = 40


def _hits(report: Report, near: int) -> Span:
    hits = [
        f"{ship_title(name)} {'sunk' if name in report.sunk else f'x{count}'}"
        for name, count in report.hits.items()
    ]
    return ", ".join(hits), GOOD if report.seat == near else BAD


def log_line(report: Report, near: int) -> Line:
    squares = (" ".join(map(str, report.shots)) + ": ", TEXT)
    return [squares, _hits(report, near) if report.hits else ("all missed", DIM)]


class SalvoPanel(ShootingPanel):
    PANES = (Pane.ENEMY, Pane.LEDGER, Pane.FLEET)
    BINDINGS = [
        Binding("enter", "fire", "fire", tooltip="Fire the marked squares"),
        Binding("space", "mark", "mark", tooltip="Mark the cursor's square, or unmark it"),
        Binding("enter", "choose", show=False),
        NEXT_PANE,
        *cursor_bindings("aim"),
        Binding("p", "pencil", "pencil", tooltip="Pencil in a guess: each ship, then water"),
        Binding("comma", "light(-1)", "rounds", key_display=", .", tooltip="Light up a round"),
        Binding("less_than_sign,left_square_bracket", "light(-1)", show=False),
        Binding("full_stop,greater_than_sign,right_square_bracket", "light(1)", show=False),
        Binding("backspace", "unmark_last", show=False, tooltip="Take back the last mark"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        marks, pencil = (owner.handle.notes.get(name, "").split() for name in ("marks", "pencil"))
        self.marks = [_SQUARES[name] for name in marks if name in _SQUARES]
        self.pencil = {_SQUARES[note[:-1]]: note[-1] for note in pencil if note[:-1] in _SQUARES}
        self.lit = 0
        """The round whose squares are lit, or 0."""
        self._rounds_seen = 0
        super().__init__(owner)

    @property
    def reports(self) -> list[Report]:
        return [e for e in self.view.events if isinstance(e, Report) and e.seat == self.near]

    @property
    def unmarked(self) -> int:
        return self.view.allowance[self.near] - len(self.marks)

    def follow_view(self) -> None:
        super().follow_view()
        if len(self.reports) != self._rounds_seen:
            # The new report takes the place of the one that was being studied.
            self.lit, self._rounds_seen = 0, len(self.reports)
        tried = self.view.tried_by(self.near)
        untried = [square for square in self.view.pending or self.marks if square not in tried]
        self.marks = untried[: self.view.allowance[self.near]]
        self._annotate()

    def _annotate(self) -> None:
        tiles = self.tiles = dict(self.waters[1 - self.near])
        if self.playing:
            for square, guess in self.pencil.items():
                if not self._is_certain(square):
                    tile = self.tile_at(square)
                    tiles[square] = tile._replace(text=tile.text.strip(OPEN) + guess)
            tiles |= dict.fromkeys(self.marks, Tile(AIM, "blaze" if self.my_turn else "shot"))
        if self.lit:
            for square in self.reports[self.lit - 1].shots:
                tiles[square] = tiles[square]._replace(frame="picked")

    def _is_certain(self, square: Square) -> bool:
        tile = self.waters[1 - self.near].get(square, Tile())
        return bool(tile.hull) or tile.ground not in ("sea", "shot")

    def _edited(self) -> None:
        self.owner.handle.save_notes(
            marks=" ".join(map(str, self.marks)),
            pencil=" ".join(f"{square}{guess}" for square, guess in self.pencil.items()),
        )
        self._annotate()
        self.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "fire":
                return self.my_turn and not self.unmarked
            case "mark" | "pencil" | "unmark_last":
                return self.playing
            case "light":
                return self._rounds_seen > 0
        return super().check_action(action, parameters)

    def _toggle(self, square: Square) -> None:
        if not self.my_turn:
            self.owner.refuse("Your salvo is sent, and it stands.")
        elif square in self.marks:
            self.marks.remove(square)
        elif not self.unmarked:
            self.owner.refuse("Every shot is marked. Enter fires; Space unmarks one.")
        elif not self.already_tried(square):
            self.marks.append(square)
        self._edited()

    def choose(self, square: Square) -> None:
        if self.my_turn and square in self.marks:
            self.owner.refuse(f"{square} is marked. Mark {self.unmarked} more to fire.")
        else:
            self._toggle(square)

    def clicked(self, square: Square) -> None:
        self.cursor.move_to(square)
        self._toggle(square)

    def action_fire(self) -> None:
        # The marks are what is fired at, wherever the cursor is.
        self.cursor.move_to(self.cursor.square)
        if self.square_is_meant():
            self.owner.send_move(Fire(tuple(self.marks)))

    def action_mark(self) -> None:
        if self.square_is_meant():
            self._toggle(self.cursor.square)

    def action_unmark_last(self) -> None:
        if self.marks:
            self._toggle(self.marks[-1])

    def action_pencil(self) -> None:
        square = self.cursor.square
        if not self.square_is_meant():
            return
        guesses = ["", *(ship_letter(ship.name).lower() for ship in self.view.fleet), _WATER]
        old = self.pencil.pop(square, "")
        new = guesses[(guesses.index(old) + 1) % len(guesses)] if old in guesses else ""
        if self._is_certain(square):
            self.owner.refuse(f"{square} is certain already.")
        elif new:
            self.pencil[square] = new
        self._edited()

    def action_light(self, step: int) -> None:
        self._light((self.lit + step) % (self._rounds_seen + 1))

    def on_mouse_scroll_up(self) -> None:
        self.action_light(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_light(1)

    def _light(self, number: int) -> None:
        self.lit = 0 if number == self.lit else number
        self._annotate()
        self.changed()

    def draw_side_by_side(self, canvas: Canvas, area: Region, scale: Scale, own: Scale) -> None:
        """Where there is no room under the enemy's board, the player's own makes way."""
        rows, enemy = len(self.view.fleet) + 1, 1 - self.near
        width, height = grid_size(SIZE, scale)
        under = area.height >= height + rows
        if not under and own == scale:
            own = STANDARD_SCALES[min(STANDARD_SCALES.index(scale) + 1, len(STANDARD_SCALES) - 1)]
        beside = grid_size(SIZE, own)[0]
        if not under:
            beside = max(beside, min(_LEDGER_WIDTH, area.width - width - 2))
        left, right = columns_of(area, width, beside, height + (rows + 1 if under else 2))
        under_enemy = self.draw_waters(canvas, left, enemy, scale)
        under_own = self.draw_waters(canvas, right, self.near, own)
        if under:
            lacking = max(rows - under_enemy.height, 0)
            margin = 3 if under_enemy.width < _LEDGER_WIDTH else 0
            self._draw_ledger(canvas, under_enemy.grow((lacking, margin, 0, margin)))
            self.draw_ships(canvas, under_own, self.near)
        else:
            self.draw_ships(canvas, under_enemy, enemy)
            fleet = Region(under_own.x, under_own.y, beside - 3, FLEET_ROWS)
            self.draw_ships(canvas, fleet, self.near)
            self._draw_ledger(canvas, Region(fleet.x, fleet.bottom + 1, fleet.width, rows))

    def draw_pane(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        if self.pane is Pane.LEDGER:
            self._draw_ledger(canvas, area.grow((-1, 3, 0, 2)))
            canvas.paragraph(area, len(self.view.fleet) + 3, _ADVICE, DIM)
        else:
            super().draw_pane(canvas, area, scale)

    def _draw_ledger(self, canvas: Canvas, area: Region) -> None:
        draw_ledger(canvas, area, self.view.fleet, self.reports, self.lit, self._light)

    def last_volleys(self) -> tuple[Volley, ...]:
        return self.view.events[-2:]

    def _describe(self, report: Report) -> list[Span]:
        if not report.hits:
            return [(f"{self.name_of(report.seat)} missed.", TEXT)]
        hits, ink = _hits(report, self.near)
        return [(f"{self.name_of(report.seat)} hit: ", TEXT), (f"{hits}.", ink)]

    def latest_events(self) -> list[Line]:
        if self.lit:
            return [[(f"Round {self.lit}. ", STRONG), *self._describe(self.reports[self.lit - 1])]]
        own_first = sorted(self.last_volleys(), key=lambda volley: volley.seat != self.near)
        return [self._describe(report) for report in own_first if isinstance(report, Report)]

    def instruction(self) -> Line:
        squares = "1 more square" if self.unmarked == 1 else f"{self.unmarked} more squares"
        todo = f"Mark {squares}." if self.unmarked else "Enter fires the salvo."
        return [(f"Round {self.view.turn}. ", STRONG), (todo, TEXT)]
