"""Setting up Flagship."""

import unicodedata
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from textual.binding import Binding

from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.games import Illegal, RulesError, Square
from sshgame.games.flagship.arranging import GAP, VALUE_KEYS, Arrangement, typing_order
from sshgame.games.flagship.board import HOME_SQUARES, SIDE_NAMES, Piece, rank_name
from sshgame.games.flagship.rules import Deploy
from sshgame.tui.board import Grid, Tile, Tiles
from sshgame.tui.drawing import ACCENT, CURSOR, DIM, STRONG, TEXT, Canvas, Line, Region
from sshgame.tui.games.base import PanelOwner, cursor_bindings
from sshgame.tui.games.flagship.board_panel import FlagshipBoardPanel
from sshgame.tui.games.flagship.tiles import as_picked, flagship_tiles, in_a_row, piece_tile

_READY_COLUMNS = range(2, 6)
_MOST_UNDONE = 30
_TYPING = "Put that ship here, and go on to the next square. 0 is the Flagship"


class FlagshipSetup(FlagshipBoardPanel):
    """Enter on a ship picks it up, as it does in play. So Ready is a button in the open water,
    where the cursor starts."""

    REMINDER = (
        "Type the values row by row, from the front left: 0 is the Flagship, and a full stop "
        "leaves a gap. Backspace takes back. Or pick ships up and swap them."
    )

    BINDINGS = [
        Binding("enter", "choose", "ready", tooltip="On the Ready button, play with this set-up"),
        Binding("enter,space", "take(False)", "pick up", tooltip="Pick a ship up"),
        Binding("enter,space", "take(True)", "put down or swap", tooltip="Put it down, or swap"),
        Binding("r", "go_to_ready", "ready", tooltip="Go to the Ready button"),
        Binding("s", "shuffle", "shuffle", tooltip="Deal a new set-up"),
        Binding("0", "type('0')", "place a value", key_display="0-8", tooltip=_TYPING),
        Binding("full_stop", f"type('{GAP}')", show=False, tooltip="Leave this square empty"),
        Binding("backspace", "undo", show=False, tooltip="Take back the last change"),
        *cursor_bindings("move", "arrows"),
        Binding("escape", "cancel", "leave it", tooltip="Leave the ship where it was"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, rows_forward=3)
        self._ready_square = self.cursor.square
        self.arrangement = Arrangement(self.near, {})
        self._earlier: deque[tuple[Arrangement, Square]] = deque(maxlen=_MOST_UNDONE)
        """Each with where the cursor was."""
        with suppress(RulesError):
            self.arrangement = self._read(owner.handle.notes.get(DRAFT_NOTE, ""))
        if self.my_turn and not self.values:
            self._shuffle()
        self.follow_view()

    @property
    def values(self) -> Mapping[Square, int]:
        return self.arrangement.ships

    def _read(self, setup: str) -> Arrangement:
        move = self.owner.handle.view.config.game.parse(setup)
        return Arrangement(self.near, dict(move.ships) if isinstance(move, Deploy) else {})

    def current_setup(self) -> str:
        return str(Deploy(tuple(self.values.items())))

    def show_setup(self, setup: str) -> None:
        self._change_to(self._read(setup))
        self.action_go_to_ready()

    def _is_ready_button(self, square: Square) -> bool:
        return square.row == self._ready_square.row and square.column in _READY_COLUMNS

    @property
    def _on_ready_button(self) -> bool:
        return self.picked is None and self._is_ready_button(self.cursor.square)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return self.my_turn and self._on_ready_button
        if action == "take" and self._on_ready_button:
            return False
        return self.my_turn and super().check_action(action, parameters)

    def _shuffle(self) -> None:
        game = self.owner.handle.view.config.game
        dealt = game.deal_setup(self.view.options, self.near, self.owner.random)
        self._change_to(Arrangement(self.near, dict(dealt.ships)))

    def _change_to(self, arrangement: Arrangement) -> None:
        if self.values:
            self._earlier.append((self.arrangement, self.cursor.square))
        self._show(arrangement)

    def _show(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        self.owner.handle.save_notes(draft=self.current_setup())
        self.pick(None)

    def action_undo(self) -> None:
        if self._earlier:
            arrangement, square = self._earlier.pop()
            self.cursor.move_to(square)
            self._show(arrangement)
            self.changed()

    def steer(self, key: str) -> bool:
        """A digit is a value, unless it finishes a square's name."""
        key = unicodedata.normalize("NFKC", key)
        if len(key) == 1 and key in "0123456789" and self.my_turn and not self.cursor.awaits_row:
            self.action_type(key)
            return True
        return super().steer(key)

    def action_type(self, key: str) -> None:
        order, square = typing_order(self.near), self.cursor.square
        if self._is_ready_button(square):
            if not self.arrangement.left_to_type() and key == GAP:
                # The gaps after the last ship need not be typed, but may be.
                return
            square = order[0]
            arrangement = Arrangement(self.near, self.values)
        elif self.cursor.doubtful and not self.square_is_meant():
            return
        else:
            arrangement = self.arrangement
        value = None if key == GAP else VALUE_KEYS.get(key) or int(key)
        try:
            self._change_to(arrangement.with_typed(value, square))
        except Illegal as fault:
            self.owner.refuse(str(fault))
            return
        finished = square == order[-1] or not self.arrangement.left_to_type()
        self.cursor.move_to(self._ready_square if finished else order[order.index(square) + 1])
        self.changed()

    def follow_view(self) -> None:
        if not self.my_turn:
            self.tiles = flagship_tiles(self.view, self.near)
            return
        self.tiles = dict.fromkeys(HOME_SQUARES[self.near], Tile("∙"))
        for square, value in self.values.items():
            self.tiles[square] = piece_tile(Piece(self.near, value, square), self.near)
        if self.picked:
            self.tiles[self.picked] = as_picked(self.tiles[self.picked])

    def cursor_moved(self, before: Square) -> None:
        super().cursor_moved(before)
        if self._is_ready_button(before) or self._is_ready_button(self.cursor.square):
            self.changed()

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
            self._change_to(self.arrangement.swapped(self.picked, square))

    def action_go_to_ready(self) -> None:
        self.cursor.move_to(self._ready_square)
        self.action_cancel()

    def action_shuffle(self) -> None:
        self._shuffle()
        self.changed()

    def draw_board(
        self, canvas: Canvas, grid: Grid, title: Line = "", splash: Tiles | None = None
    ) -> None:
        super().draw_board(canvas, grid, title, splash)
        if self.my_turn and self.picked is None:
            self._draw_ready_button(canvas, grid)

    def _draw_ready_button(self, canvas: Canvas, grid: Grid) -> None:
        x, y = grid.corner_of(self._ready_square._replace(column=_READY_COLUMNS.start))
        rows = grid.scale.rows
        width = len(_READY_COLUMNS) * grid.scale.columns - grid.scale.ruled_columns
        button = Region(x, y, width, rows)
        label, ink = ("▸ Ready ◂", CURSOR) if self._on_ready_button else ("Ready", ACCENT.on("bar"))
        canvas.fill(button, "sea")
        face = Region(x, y + rows // 2, width, 1)
        canvas.fill(face, ink.bg)
        canvas.line(face, 0, label, ink, align="center")

    def instruction(self) -> Line:
        if self.picked:
            return [(f"{rank_name(self.values[self.picked])}. ", STRONG), ("Where to?", TEXT)]
        left = self.arrangement.left_to_type()
        if self.arrangement.typed and left and not self._on_ready_button:
            return [("Left: ", DIM), (in_a_row(left), TEXT)]
        how = "Enter when ready." if self._on_ready_button else "Enter picks a ship up."
        return [(f"Set up {SIDE_NAMES[self.near]}. ", STRONG), (how, TEXT)]
