"""The puzzle's board, and its ledger."""

from collections.abc import Callable
from dataclasses import replace

from textual.binding import Binding

from sshgame.games import Illegal, Square
from sshgame.games.shooting.fleets import SIZE
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.grid import fitted_grid
from sshgame.tui.board.tile import FLAT, SMALL, STANDARD_SCALES
from sshgame.tui.drawing import Canvas
from sshgame.tui.games.base.cursor_board import CursorBoard, cursor_bindings
from sshgame.tui.games.salvo.ledger import draw_ledger
from sshgame.tui.games.salvo.worksheet import WORKSHEET_BINDINGS
from sshgame.tui.screens.puzzle.sheet import PuzzleSheet

_SCALES = (*STANDARD_SCALES[:-1], FLAT, SMALL)


class PuzzleBoard(CursorBoard, can_focus=True):
    """Draws nothing, and takes no key, until it is given a sheet."""

    BINDINGS = [
        Binding("space", "edit('place')", "place", tooltip="Try a ship here; again for the next"),
        WORKSHEET_BINDINGS[0],
        Binding("n", "screen.hint", "hint", tooltip="The next step, explained. It adds a minute"),
        Binding("y", "screen.show_text(True)", "text", tooltip="The hints, on a narrow screen"),
        Binding(
            "backspace,delete", "edit('lift')", show=False, tooltip="Lift a ship off the board"
        ),
        *(replace(binding, show=False) for binding in WORKSHEET_BINDINGS[1:]),
        *cursor_bindings("move", "arrows"),
    ]

    def __init__(self, on_change: Callable[[bool], None]) -> None:
        """`on_change` is told whether there is something to save."""
        super().__init__()
        self._on_change = on_change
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
        return bool(self.cursor_frame) if action in ("edit", "steer") else self._sheet is not None

    def draw(self, canvas: Canvas) -> None:
        if self._sheet is None:
            return
        # The grid's first row is for a title, which this board does without.
        grid = fitted_grid(canvas.region.grow((1, 0, 0, 0)), SIZE, _SCALES)
        self.tiles = self.sheet.tiles(grid.scale)
        self.draw_board(canvas, grid)

    def draw_ledger(self, canvas: Canvas) -> None:
        if self._sheet is not None:
            draw_ledger(canvas, canvas.region, self._sheet, self._changed)

    def choose(self, square: Square) -> None:
        self.action_edit("place")

    def _changed(self, *, edited: bool = False) -> None:
        self.sheet.hinted = ()
        self._on_change(edited)

    def action_edit(self, method: str) -> None:
        try:
            getattr(self.sheet, method)(self.cursor.square)
        except Illegal as error:
            self.screen.notify(str(error), severity="error")
        else:
            self._changed(edited=True)

    def action_light(self, method: str, step: int) -> None:
        getattr(self.sheet, method)(step)
        self._changed()
