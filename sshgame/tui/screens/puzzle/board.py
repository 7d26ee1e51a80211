"""The puzzle's board, and its ledger."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from textual.binding import Binding

from sshgame.games import Illegal, Square
from sshgame.games.shooting.fleets import SIZE
from sshgame.tui.board import Grid, grid_size, largest_scale
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.tile import FLAT, SMALL, STANDARD_SCALES
from sshgame.tui.drawing import Canvas, centred
from sshgame.tui.games.base.cursor_board import CursorBoard, cursor_bindings
from sshgame.tui.games.salvo.ledger import draw_ledger
from sshgame.tui.games.salvo.worksheet import WORKSHEET_BINDINGS
from sshgame.tui.screens.puzzle.sheet import PuzzleSheet
from sshgame.tui.widgets import DrawnWidget

_SCALES = (*STANDARD_SCALES[:-1], FLAT, SMALL)
_EDITS = ("place", "lift", "pencil_ship", "pencil_water", "erase")


class BoardOwner(Protocol):
    def refuse(self, text: str) -> None: ...

    def sheet_changed(self, *, edited: bool) -> None: ...


class PuzzleBoard(CursorBoard, can_focus=True):
    """Draws nothing, and takes no key, until it is given a sheet."""

    BINDINGS = [
        Binding("space", "place", "place", tooltip="Try a ship here; again for the next"),
        WORKSHEET_BINDINGS[0],
        Binding("n", "screen.hint", "hint", tooltip="The next step, explained. It adds a minute"),
        Binding("y", "screen.show_text(True)", "text", tooltip="The hints, on a narrow screen"),
        Binding("backspace,delete", "lift", show=False, tooltip="Lift a ship off the board"),
        *(replace(binding, show=False) for binding in WORKSHEET_BINDINGS[1:]),
        *cursor_bindings("move", "arrows"),
    ]

    def __init__(self, owner: BoardOwner) -> None:
        super().__init__()
        self._owner = owner
        self._sheet: PuzzleSheet | None = None
        self._solved = False
        self.cursor = Cursor(SIZE, Square(4, 4))
        self.tiles = {}

    @property
    def sheet(self) -> PuzzleSheet:
        assert self._sheet is not None
        return self._sheet

    def show(self, sheet: PuzzleSheet, *, solved: bool) -> None:
        self._sheet, self._solved = sheet, solved
        self.redraw()

    @property
    def cursor_frame(self) -> str:
        return "" if self._sheet is None or self._solved else "cursor"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.cursor_frame) if action in (*_EDITS, "steer") else self._sheet is not None

    def draw(self, canvas: Canvas) -> None:
        if self._sheet is None:
            return
        # The grid's first row is for a title, which this board does without.
        room = canvas.region.grow((1, 0, 0, 0))
        scale = largest_scale(SIZE, room.width, room.height, _SCALES)
        area = centred(room, *grid_size(SIZE, scale))
        self.tiles = self.sheet.tiles(scale)
        self.draw_board(canvas, Grid(area.x, area.y, SIZE, scale))

    def draw_ledger(self, canvas: Canvas) -> None:
        if self._sheet is not None:
            draw_ledger(canvas, canvas.region, self._sheet, self._lit)

    def choose(self, square: Square) -> None:
        self.action_place()

    def _lit(self) -> None:
        self.sheet.hinted = ()
        self._owner.sheet_changed(edited=False)

    def _edit(self, change: Callable[[Square], None]) -> None:
        try:
            change(self.cursor.square)
        except Illegal as error:
            self._owner.refuse(str(error))
        else:
            self.sheet.hinted = ()
            self._owner.sheet_changed(edited=True)

    def action_place(self) -> None:
        self._edit(self.sheet.place_through)

    def action_lift(self) -> None:
        self._edit(self.sheet.lift)

    def action_pencil_ship(self) -> None:
        self._edit(self.sheet.pencil_ship)

    def action_pencil_water(self) -> None:
        self._edit(self.sheet.pencil_water)

    def action_erase(self) -> None:
        self._edit(lambda _square: self.sheet.erase())

    def action_step_ship(self, step: int) -> None:
        self.sheet.step_ship(step)
        self._lit()

    def action_step_round(self, step: int) -> None:
        self.sheet.step_round(step)
        self._lit()


class Ledger(DrawnWidget):
    def __init__(self, board: PuzzleBoard) -> None:
        super().__init__()
        self._board = board

    def draw(self, canvas: Canvas) -> None:
        self._board.draw_ledger(canvas)
