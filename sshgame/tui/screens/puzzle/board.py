"""The puzzle's board, with the ledger under it."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from textual import events
from textual.binding import Binding

from sshgame.games import Illegal, Square
from sshgame.games.puzzle.draft import SHIP_NAMES
from sshgame.games.shooting.fleets import SIZE
from sshgame.tui.board import (
    FLAT,
    SMALL,
    STANDARD_SCALES,
    Grid,
    Tile,
    Tiles,
    grid_size,
    largest_scale,
)
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.drawing import CURSOR, Canvas, Region, centred
from sshgame.tui.games.base import cursor_bindings
from sshgame.tui.games.salvo.ledger import draw_ledger
from sshgame.tui.games.salvo.worksheet import WORKSHEET_BINDINGS
from sshgame.tui.screens.puzzle.sheet import PuzzleSheet
from sshgame.tui.widgets import DrawnWidget

_SCALES = (*STANDARD_SCALES[:-1], FLAT, SMALL)
_LEDGER_WIDTH = 36
_EDITS = ("place", "lift", "pencil_ship", "pencil_water", "erase")


class BoardOwner(Protocol):
    def refuse(self, text: str) -> None: ...

    def sheet_changed(self, *, edited: bool) -> None: ...


class PuzzleBoard(DrawnWidget, can_focus=True):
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
        self._cursor = Cursor(SIZE, Square(4, 4))
        self._grid: Grid | None = None
        self._tiles: Tiles = {}

    @property
    def sheet(self) -> PuzzleSheet:
        assert self._sheet is not None
        return self._sheet

    def show(self, sheet: PuzzleSheet, *, solved: bool) -> None:
        self._sheet, self._solved = sheet, solved
        self.redraw()

    @property
    def _editable(self) -> bool:
        return self._sheet is not None and not self._solved

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._editable if action in (*_EDITS, "steer") else self._sheet is not None

    def draw(self, canvas: Canvas) -> None:
        if self._sheet is None:
            return
        ships = len(SHIP_NAMES)
        # The grid's first row is for a title, which this board does without.
        room = canvas.region.grow((1, 0, 0, 0))
        scale = largest_scale(SIZE, room.width, room.height - ships, _SCALES)
        width, height = grid_size(SIZE, scale)
        area = centred(room, max(width, _LEDGER_WIDTH), height + ships + 2)
        grid = self._grid = Grid(area.x, area.y, SIZE, scale)
        self._tiles = self.sheet.tiles(scale)
        grid.draw(canvas, self._tiles)
        if self._editable:
            self._draw_cursor(canvas, grid)
            grid.on_click(canvas, self._clicked)
        rows = min(area.height - height, ships + 1)
        ledger = Region(area.x, area.bottom - rows, area.width, rows)
        draw_ledger(canvas, ledger, self.sheet, self._lit)

    def _draw_cursor(self, canvas: Canvas, grid: Grid) -> None:
        square = self._cursor.square
        grid.draw_square(canvas, square, self._tiles.get(square, Tile())._replace(frame="cursor"))
        canvas.put(grid.x, grid.y + 1, str(square).ljust(3), CURSOR)

    def take_key_directly(self, key: str) -> bool:
        """Return whether the key was the cursor's. Those skip Textual's queues."""
        before = self._cursor.square
        if not (self._editable and self._cursor.press(unicodedata.normalize("NFKC", key))):
            return False

        def move(canvas: Canvas) -> None:
            if self._grid:
                self._grid.draw_square(canvas, before, self._tiles.get(before, Tile()))
                self._draw_cursor(canvas, self._grid)

        self.redraw_part(move)
        return True

    def action_steer(self, key: str) -> None:
        self.take_key_directly(key)

    def on_key(self, _event: events.Key) -> None:
        self._cursor.end_name()

    def _clicked(self, square: Square) -> None:
        """The first click only moves the cursor."""
        again = square == self._cursor.square
        self._cursor.move_to(square)
        if again:
            self.action_place()
        self.redraw()

    def _lit(self) -> None:
        self.sheet.hinted = ()
        self._owner.sheet_changed(edited=False)

    def _edit(self, change: Callable[[Square], None]) -> None:
        try:
            change(self._cursor.square)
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
