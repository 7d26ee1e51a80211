"""What setting up and playing Flagship share: the board, and a ship that may be picked up."""

from sshgame.games import Square
from sshgame.games.flagship.board import RANKS, SIZE
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.board import Grid, grid_size, largest_scale
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.tile import SILHOUETTE_SCALES
from sshgame.tui.drawing import DIM, Canvas, Region, centred
from sshgame.tui.games.base import TWO_COLUMNS, CursorPanel, PanelOwner, columns_of
from sshgame.tui.games.flagship.tiles import FORCES_WIDTH, draw_forces


def lay_out(area: Region, flipped: bool, rows_under: int = 2) -> tuple[Grid, Region]:
    """Return the largest board, and the room beside it, or on a narrow screen under it."""
    # This board has no title, so that row may lie above the canvas.
    area, wide = area.grow((1, 0, 0, 0)), area.width >= TWO_COLUMNS
    room = area.shrink((0, FORCES_WIDTH + 2, 0, 0) if wide else (0, 0, rows_under, 0))
    scale = largest_scale(SIZE, *room.size, SILHOUETTE_SCALES)
    width, height = grid_size(SIZE, scale)
    if wide:
        board, rest = columns_of(area, width, FORCES_WIDTH, height)
        rest = rest.shrink((1, 0, 0, 0))
    else:
        board = centred(area, width, height + rows_under + 1)
        rest = Region(1, board.y + height, area.width - 2, area.bottom - board.y - height)
    return Grid(board.x, board.y, SIZE, scale, flipped), rest


class FlagshipBoardPanel(CursorPanel[FlagshipView]):
    """The player's side is at the bottom."""

    REMINDER = ""
    """Shown beside the board, where there is room."""

    def __init__(self, owner: PanelOwner, rows_forward: int) -> None:
        """The cursor starts this many rows from the player's edge."""
        flipped = not owner.handle.view.seat
        row = rows_forward if flipped else SIZE - 1 - rows_forward
        super().__init__(owner, Cursor(SIZE, Square(2, row), flipped=flipped))
        self.picked: Square | None = None

    @property
    def shown(self) -> FlagshipView:
        """The position on screen."""
        return self.view

    @property
    def card_rows(self) -> int:
        """What `draw_under_forces` must have, even if the forces give way to it."""
        return 0

    def pick(self, square: Square | None) -> None:
        self.picked = square
        self.follow_view()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take":
            return self.playing and parameters == (self.picked is not None,)
        if action == "cancel":
            return self.picked is not None
        return super().check_action(action, parameters)

    def action_take(self, _holding: bool) -> None:
        """Picking up and putting down have a binding each, for the footer's sake."""
        self.action_choose()

    def action_cancel(self) -> None:
        self.pick(None)
        self.changed()

    def clicked(self, square: Square) -> None:
        self.cursor.move_to(square)
        self.choose(square)

    def dragged(self, start: Square, end: Square) -> None:
        if self.tile_at(start).silhouette:
            self.pick(None)
            self.clicked(start)
            if self.picked:
                self.clicked(end)

    def draw_game(self, canvas: Canvas) -> None:
        grid, rest = lay_out(canvas.region, self.cursor.flipped, max(self.card_rows, 2))
        self.draw_board(canvas, grid, "", self.splash.get(0))
        if self.status_columns():
            return
        forces, below = rest.split_horizontal(len(RANKS) + 2)
        narrow = canvas.width < TWO_COLUMNS
        if self.card_rows and (narrow or below.height < self.card_rows):
            self.draw_under_forces(canvas, rest)
        elif narrow:
            under = Region(rest.x, min(rest.y + 1, rest.bottom - 2), rest.width, 2)
            draw_forces(canvas, under, self.shown, self.near)
        else:
            draw_forces(canvas, forces, self.shown, self.near)
            self.draw_under_forces(canvas, below)

    def draw_under_forces(self, canvas: Canvas, area: Region) -> None:
        if not self.view.outcome:
            canvas.paragraph(area, 0, self.REMINDER, DIM)
