"""The battle in Battleship and Salvo: the enemy's waters beside the player's own."""

from enum import Enum, auto

from textual.binding import Binding

from sshgame.games import SEATS, Square
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView, Volley
from sshgame.tui.board import STANDARD_SCALES, Grid, Scale, Tile, Tiles, grid_size, largest_scale
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.grid import LABELS
from sshgame.tui.drawing import BAD, GOOD, Canvas, Region, centred
from sshgame.tui.games.base import TWO_COLUMNS, CursorPanel, PanelOwner, columns_of
from sshgame.tui.games.shooting.tiles import draw_fleet, fleet_rows, waters_tiles

FLEET_ROWS = 3
"""The least room under a board for its list of ships."""

NEXT_PANE = Binding("tab", "next_pane", "switch", tooltip="Show the next board, on a narrow screen")


class Pane(Enum):
    ENEMY = auto()
    LEDGER = auto()
    FLEET = auto()


def _scales_side_by_side(area: Region, *, equal: bool) -> tuple[Scale, Scale]:
    """The largest for the enemy's waters. The player's own may be one size smaller."""
    for index, scale in enumerate(STANDARD_SCALES):
        width, height = grid_size(SIZE, scale)
        for own in STANDARD_SCALES[index : index + (1 if equal else 2)]:
            across = width + grid_size(SIZE, own)[0] + 4
            if across <= area.width and height + FLEET_ROWS <= area.height:
                return scale, own
    return STANDARD_SCALES[-1], STANDARD_SCALES[-1]


class ShootingPanel(CursorPanel[ShootingView]):
    PANES: tuple[Pane, ...] = (Pane.ENEMY, Pane.FLEET)
    """What Tab steps through on a narrow screen."""

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, Cursor(SIZE, Square(4, 4)))
        if fired := [volley for volley in self.view.events if volley.seat == self.near]:
            self.cursor.move_to(fired[-1].shots[-1])
        self.pane = Pane.ENEMY
        self.waters: list[Tiles] = []
        self._own_grid: Grid | None = None
        self.follow_view()

    def follow_view(self) -> None:
        self.waters = [waters_tiles(self.view, owner) for owner in SEATS]
        self.tiles = self.waters[1 - self.near]

    def already_tried(self, square: Square) -> bool:
        """If so, the player is told."""
        tried = square in self.view.tried_by(self.near)
        if tried:
            self.owner.refuse(f"You have already fired at {square}.")
        return tried

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.narrow if action == "next_pane" else super().check_action(action, parameters)

    def action_next_pane(self) -> None:
        self.pane = self.PANES[(self.PANES.index(self.pane) + 1) % len(self.PANES)]
        self.changed()

    def _bring_into_sight(self) -> bool:
        """Return whether the enemy's waters were out of sight."""
        hidden = self.narrow and self.pane is not Pane.ENEMY
        if hidden:
            self.pane = Pane.ENEMY
            self.changed()
        return hidden

    def cursor_moved(self, before: Square) -> None:
        if self.pane is Pane.ENEMY or not self._bring_into_sight():
            super().cursor_moved(before)

    def square_is_meant(self) -> bool:
        return not self._bring_into_sight() and super().square_is_meant()

    def draw_game(self, canvas: Canvas) -> None:
        area = canvas.region
        self.grid = self._own_grid = None
        if area.width >= TWO_COLUMNS:
            scales = _scales_side_by_side(area, equal=self.view.seat is None)
            self.draw_side_by_side(canvas, area, *scales)
        else:
            scale = largest_scale(SIZE, area.width, area.height - FLEET_ROWS, STANDARD_SCALES)
            width, height = grid_size(SIZE, scale)
            self.draw_pane(
                canvas, centred(area, width, height + fleet_rows(self.view.fleet) + 1), scale
            )

    def draw_side_by_side(self, canvas: Canvas, area: Region, scale: Scale, own: Scale) -> None:
        width, height = grid_size(SIZE, scale)
        ships, enemy = fleet_rows(self.view.fleet), 1 - self.near
        rows = ships + 1 if area.height > height + ships else (ships + 1) // 2
        left, right = columns_of(area, width, grid_size(SIZE, own)[0], height + rows)
        self.draw_ships(canvas, self.draw_waters(canvas, left, enemy, scale), enemy)
        self.draw_ships(canvas, self.draw_waters(canvas, right, self.near, own), self.near)

    def draw_pane(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        owner = self.near if self.pane is Pane.FLEET else 1 - self.near
        self.draw_ships(canvas, self.draw_waters(canvas, area, owner, scale), owner)

    def draw_waters(self, canvas: Canvas, area: Region, owner: int, scale: Scale) -> Region:
        """Draw one board at the top of an area, and return the room under it."""
        grid = Grid(area.x, area.y, SIZE, scale)
        if self.view.seat is None:
            title = f"{self.name_of(owner)}'s waters"
        else:
            title = "Your fleet" if owner == self.near else "Enemy waters"
        if owner == self.near:
            self._own_grid = grid
            grid.draw(canvas, self.waters[owner], [(title, GOOD)])
        else:
            self.draw_board(canvas, grid, [(title, BAD)])
        top = grid.squares.bottom
        if area.bottom - top > fleet_rows(self.view.fleet):
            top += 1
        return Region(area.x + LABELS, top, grid.squares.width, area.bottom - top)

    def draw_ships(self, canvas: Canvas, area: Region, owner: int) -> None:
        if area.height < fleet_rows(self.view.fleet) and area.width < 36:
            area = area.grow((0, 3, 0, 3))
        draw_fleet(canvas, area, self.view, owner)

    def last_volleys(self) -> tuple[Volley, ...]:
        """Those that landed together."""
        return self.view.events[-1:]

    def draw_splash(self, canvas: Canvas, tile: Tile | None) -> None:
        for volley in self.last_volleys():
            if volley.seat == self.near:
                self.draw_splash_on(canvas, volley.shots, tile)
            elif self._own_grid:
                for at in volley.shots:
                    self._own_grid.draw_square(canvas, at, tile or self.waters[self.near][at])
