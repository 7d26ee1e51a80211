"""Setting up Flagship."""

from contextlib import suppress

from textual.binding import Binding

from sshgame.backend import DRAFT_NOTE
from sshgame.games import RulesError, Square
from sshgame.games.flagship.board import HOME_SQUARES, SIDE_NAMES, Piece
from sshgame.games.flagship.rules import Deploy
from sshgame.tui.board import Grid, Tile
from sshgame.tui.board.tile import MISS
from sshgame.tui.drawing import ACCENT, CURSOR, STRONG, TEXT, Canvas, Line, Region
from sshgame.tui.games.base import PanelOwner, cursor_bindings
from sshgame.tui.games.flagship.board_panel import FlagshipBoardPanel, rank_name
from sshgame.tui.games.flagship.tiles import flagship_tiles, piece_tile

_READY_COLUMNS = range(2, 6)


class FlagshipSetup(FlagshipBoardPanel):
    """Enter on a ship picks it up, as it does in play. So Ready is a button in the open water,
    where the cursor starts."""

    BINDINGS = [
        Binding("enter", "ready", "ready", tooltip="On the Ready button, play with this set-up"),
        Binding("enter,space", "pick_up", "pick up", tooltip="Pick a ship up"),
        Binding("enter,space", "put_down", "put down or swap", tooltip="Put it down, or swap"),
        Binding("r", "go_to_ready", "ready", tooltip="Go to the Ready button"),
        Binding("s", "shuffle", "shuffle", tooltip="Deal a new set-up"),
        *cursor_bindings("move", "arrows"),
        Binding("escape", "cancel", "leave it", tooltip="Leave the ship where it was"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, rows_forward=3)
        self._ready_square = self.cursor.square
        self.values: dict[Square, int] = {}
        with suppress(RulesError):
            draft = owner.handle.view.config.game.parse(owner.handle.notes.get(DRAFT_NOTE, ""))
            if isinstance(draft, Deploy):
                self.values = dict(draft.ships)
        if self.my_turn and not self.values:
            self._shuffle()
        self.follow_view()

    def _is_ready_button(self, square: Square) -> bool:
        return square.row == self._ready_square.row and square.column in _READY_COLUMNS

    @property
    def _on_ready_button(self) -> bool:
        return self.picked is None and self._is_ready_button(self.cursor.square)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "ready":
            return self.my_turn and self._on_ready_button
        if action == "pick_up" and self._on_ready_button:
            return False
        return self.my_turn and super().check_action(action, parameters)

    def _shuffle(self) -> None:
        game = self.owner.handle.view.config.game
        self.values = dict(game.random_setup(self.view.options, self.near, self.owner.random).ships)
        self._edited()

    def _edited(self) -> None:
        self.owner.handle.save_notes(draft=str(Deploy(tuple(self.values.items()))))
        self.pick(None)

    def follow_view(self) -> None:
        if not self.my_turn:
            self.tiles = flagship_tiles(self.view, self.near)
            return
        self.tiles = dict.fromkeys(HOME_SQUARES[self.near], Tile(MISS, "spent"))
        for square, value in self.values.items():
            self.tiles[square] = piece_tile(Piece(self.near, value, square), self.near)
        if self.picked:
            self.tiles[self.picked] = self.tiles[self.picked]._replace(frame="picked")

    def cursor_moved(self, before: Square) -> None:
        if self._is_ready_button(before) or self._is_ready_button(self.cursor.square):
            self.changed()
        else:
            super().cursor_moved(before)

    def choose(self, square: Square) -> None:
        if not self.my_turn:
            self.owner.refuse("Your fleet is already placed.")
        elif self._on_ready_button:
            self.owner.send_move(Deploy(tuple(self.values.items())))
        elif square not in HOME_SQUARES[self.near]:
            self.owner.refuse("Your ships start on the three rows nearest to you.")
        elif self.picked is None:
            self.pick(square if square in self.values else None)
        else:
            carried, displaced = self.values.pop(self.picked), self.values.get(square)
            self.values[square] = carried
            if displaced:
                self.values[self.picked] = displaced
            self._edited()

    def action_ready(self) -> None:
        self.action_choose()

    def action_go_to_ready(self) -> None:
        self.cursor.move_to(self._ready_square)
        self.action_cancel()

    def action_shuffle(self) -> None:
        self._shuffle()
        self.changed()

    def draw_board(self, canvas: Canvas, grid: Grid, title: Line = "") -> None:
        super().draw_board(canvas, grid, title)
        if self.my_turn and self.picked is None:
            self._draw_ready_button(canvas, grid)

    def _draw_ready_button(self, canvas: Canvas, grid: Grid) -> None:
        columns, rows = grid.scale
        # Either side sees the button on the fifth row from the top.
        x, y = grid.squares.x + _READY_COLUMNS.start * columns, grid.squares.y + 4 * rows
        button = Region(x, y, len(_READY_COLUMNS) * columns, rows)
        label, ink = ("▸ Ready ◂", CURSOR) if self._on_ready_button else ("Ready", ACCENT.on("bar"))
        canvas.fill(button, ink.bg)
        canvas.line(button, (rows - 1) // 2, label, ink, align="center")

    def instruction(self) -> Line:
        if self.picked:
            return [(f"{rank_name(self.values[self.picked])}. ", STRONG), ("Where to?", TEXT)]
        how = "Enter when ready." if self._on_ready_button else "Enter picks a ship up."
        return [(f"Set up {SIDE_NAMES[self.near]}. ", STRONG), (how, TEXT)]
