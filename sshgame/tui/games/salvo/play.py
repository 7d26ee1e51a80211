"""The battle in Salvo: choosing a volley, and the ledger and pencil for working out what hit."""

from typing import cast

from textual.binding import Binding

from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.games import Illegal, Square, all_squares
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, ShootingView, Volley
from sshgame.tui.board import Grid, Tile
from sshgame.tui.board.tile import AIM, HIT, SMALL, SUNK
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, Region, Span, wrap_line
from sshgame.tui.games.base import PanelOwner, cursor_bindings
from sshgame.tui.games.salvo.ledger import draw_ledger
from sshgame.tui.games.salvo.worksheet import WORKSHEET_BINDINGS, Worksheet, hits_in_words
from sshgame.tui.games.shooting.play import NEXT_PANE, ShootingPanel
from sshgame.tui.games.shooting.tiles import ship_title, waters_tiles
from sshgame.words import count, listed

_SQUARES = {str(square): square for square in all_squares(SIZE)}


def _hits(report: Report, near: int) -> Span:
    return hits_in_words(report), GOOD if report.seat == near else BAD


def log_line(report: Report, near: int) -> Line:
    squares = (" ".join(map(str, report.shots)) + ": ", TEXT)
    return [squares, _hits(report, near) if report.hits else ("all missed", DIM)]


class SalvoPanel(ShootingPanel):
    BINDINGS = [
        Binding("enter", "fire", "fire", tooltip="Fire the marked squares"),
        Binding("space", "mark", "mark", tooltip="Mark the cursor's square, or unmark it"),
        Binding("enter", "choose", show=False),
        NEXT_PANE,
        WORKSHEET_BINDINGS[0],
        Binding("y", "other_board", "yours", tooltip="Show the other board, on a narrow screen"),
        *cursor_bindings("aim"),
        *WORKSHEET_BINDINGS[1:],
        Binding("backspace", "unmark_last", show=False, tooltip="Take back the last mark"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        marks = owner.handle.notes.get("marks", "").split()
        self.marks = [_SQUARES[name] for name in marks if name in _SQUARES]
        known = Deduction.of(cast(ShootingView, owner.handle.view.game))
        self.sheet = Worksheet(known, owner.handle.notes.get(PENCIL_NOTE, ""))
        self._scale = SMALL
        super().__init__(owner)

    @property
    def unmarked(self) -> int:
        return self.view.allowance[self.near] - len(self.marks)

    def follow_view(self) -> None:
        view, enemy = self.view, 1 - self.near
        if len(view.events) // 2 != len(self.sheet.known.reports):
            self.sheet.follow(Deduction.of(view))
        if view.layouts[enemy]:
            # The enemy's fleet has just been shown, and a lit ship or round would cover it.
            self.sheet.light_ship(None)
        tried = view.tried_by(self.near)
        untried = [square for square in view.pending or self.marks if square not in tried]
        self.marks = untried[: view.allowance[self.near]]
        self.waters = [{}, {}]
        if view.layouts[self.near]:
            self.waters[self.near] = waters_tiles(view, self.near)
        else:
            self.waters[self.near] = Worksheet(Deduction.of(view, enemy)).tiles(SMALL)
        self._annotate()

    def _annotate(self) -> None:
        sheet, enemy = self.sheet, 1 - self.near
        if self.view.layouts[enemy] and not (sheet.ship or sheet.round):
            self.waters[enemy] = waters_tiles(self.view, enemy)
        else:
            self.waters[enemy] = sheet.tiles(self._scale)
        self._show_marks()

    def _show_marks(self) -> None:
        self.tiles = dict(self.waters[1 - self.near])
        if self.playing:
            self.tiles |= dict.fromkeys(self.marks, Tile(AIM, "cursor" if self.my_turn else "shot"))

    def _save_notes(self) -> None:
        self.owner.handle.save_notes(marks=" ".join(map(str, self.marks)), pencil=self.sheet.note)

    def _sheet_changed(self) -> None:
        self.own_board_shown = False
        self._annotate()
        self.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "fire":
                return self.my_turn and not self.unmarked
            case "mark" | "unmark_last":
                return self.playing
            case "edit":
                return self.playing and bool(self.view.events)
            case "light":
                return bool(self.view.events)
            # At the end Tab changes boards, which frees y to share the result.
            case "next_pane":
                return self.narrow and self.view.outcome is not None
            case "other_board":
                return self.narrow and self.view.outcome is None
        return super().check_action(action, parameters)

    def action_other_board(self) -> None:
        self.action_next_pane()

    def _toggle(self, square: Square) -> None:
        if not self.my_turn:
            self.owner.refuse("Your salvo is sent, and it stands.")
        elif square in self.marks:
            self.marks.remove(square)
        elif not self.unmarked:
            self.owner.refuse("Every shot is marked. Enter fires; Space unmarks one.")
        elif not self.already_tried(square):
            self.marks.append(square)
        self._save_notes()
        self._show_marks()
        self.changed()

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

    def action_edit(self, method: str) -> None:
        if method == "erase" or self.square_is_meant():
            try:
                getattr(self.sheet, method)(self.cursor.square)
            except Illegal as error:
                self.owner.refuse(str(error))
            self._save_notes()
            self._sheet_changed()

    def action_light(self, method: str, step: int) -> None:
        getattr(self.sheet, method)(step)
        self._sheet_changed()

    def on_mouse_scroll_up(self) -> None:
        self.action_light("step_round", -1)

    def on_mouse_scroll_down(self) -> None:
        self.action_light("step_round", 1)

    @property
    def list_rows(self) -> int:
        return len(self.view.fleet)

    def column_heading(self) -> list[Span]:
        return [*super().column_heading()[:-1], ("  rounds that hit", DIM)]

    def draw_waters(self, canvas: Canvas, owner: int, grid: Grid, title: Line = "") -> None:
        if owner != self.near and grid.scale != self._scale:
            self._scale = grid.scale
            self._annotate()
        super().draw_waters(canvas, owner, grid, title)

    def draw_ships(self, canvas: Canvas, area: Region, owner: int) -> None:
        if owner == self.near:
            super().draw_ships(canvas, area, owner)
            return
        if self.narrow and canvas.width - area.x < 38:
            area = Region(1, area.y, canvas.width - 2, area.height)
        draw_ledger(canvas, area.grow((0, 0, 0, 1)), self.sheet, self._sheet_changed)

    def story_marks(self, volley: Volley) -> str:
        assert isinstance(volley, Report)
        hits, sunk = volley.hit_count, len(volley.sunk)
        return "·" * (len(volley.shots) - hits) + HIT * (hits - sunk) + SUNK * sunk

    def last_volleys(self) -> tuple[Volley, ...]:
        return self.view.events[-2:]

    def _describe(self, report: Report, *, may_wrap: bool) -> Line:
        name = self.name_of(report.seat)
        if not report.hits:
            return [(f"{name} missed.", TEXT)]
        hits, ink = _hits(report, self.near)
        wordings = [("hit:", hits)]
        if report.sunk:
            lead = f"hit {report.hit_count}:"
            wordings.append((lead, f"{listed(map(ship_title, report.sunk))} sunk"))
            wordings.append((lead, f"{count(len(report.sunk), 'ship')} sunk"))
        else:
            wordings.append(("hit:", count(report.hit_count, "square")))
        for lead, words in wordings:
            line = [(f"{name} {lead} ", TEXT), (f"{words}.", ink)]
            if may_wrap or self.fits_status(line):
                break
        return line

    def latest_events(self) -> list[Line]:
        sheet, summary = self.sheet, self.sheet.summary()
        if sheet.ship and self.playing and self.fits_status(summary):
            return [summary, [("p pencils it in, x water.", DIM)]]
        if sheet.ship or sheet.round or (summary and self.playing):
            return [summary]
        own_first = sorted(self.last_volleys(), key=lambda volley: volley.seat != self.near)
        reports = [report for report in own_first if isinstance(report, Report)]
        lines = [self._describe(report, may_wrap=True) for report in reports]
        rows = sum(len(wrap_line(line, self.status_width)) for line in lines)
        # Beside the board, they have a row to spare.
        if self.status_columns() and rows <= 3:
            return lines
        return [self._describe(report, may_wrap=False) for report in reports]

    def instruction(self) -> Line:
        todo = f"Mark {count(self.unmarked, 'more square')}."
        if not self.unmarked:
            todo = "Enter fires the salvo."
        return [(f"Round {self.view.turn}. ", STRONG), (todo, TEXT)]
