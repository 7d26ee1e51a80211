"""The battle in Battleship: the enemy's waters beside the player's own."""

from typing import TYPE_CHECKING

from sshgame.games import SEATS, Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, ShootingView, Volley
from sshgame.tui.boards import (
    Grid,
    Scale,
    Tile,
    Tiles,
    draw_fleet,
    grid_size,
    largest_scale,
    ship_title,
    waters_tiles,
)
from sshgame.tui.boards.grid import LABELS
from sshgame.tui.kit import BAD, GOOD, STRONG, TEXT, Canvas, Hints, Line, Region, Span, centred
from sshgame.tui.match.cursor import Cursor
from sshgame.tui.match.station import TWO_COLUMNS, BattleStation, columns_of

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

FLEET_ROWS = 3
_OPEN_SEA = Tile()


class GunneryBattle(BattleStation[ShootingView]):
    panes: tuple[str, ...] = ("enemy", "fleet")
    """What Tab steps through on a narrow screen."""
    fires_on_enter = True

    def __init__(self, page: "MatchPage") -> None:
        super().__init__(page)
        fired = [volley.shots[-1] for volley in self.view.events if volley.seat == self.near]
        self.cursor = Cursor(SIZE, fired[-1] if fired else Square(4, 4))
        self.pane = 0
        self._home_grid: Grid | None = None
        self.update()

    def update(self) -> None:
        self.waters = [waters_tiles(self.view, owner) for owner in SEATS]
        self.targets: Tiles = self.waters[1 - self.near]

    def tile_at(self, square: Square) -> Tile:
        return self.targets.get(square, _OPEN_SEA)

    def already_tried(self, square: Square) -> bool:
        tried = square in self.view.tried_by(self.near)
        if tried:
            self.page.refuse(f"You have already fired at {square}.")
        return tried

    def choose(self, square: Square) -> None:
        if not self.my_turn:
            self.page.refuse("It is not your turn.")
        elif not self.already_tried(square):
            self.page.send(Fire((square,)))

    def steer(self, key: str) -> bool:
        # Nothing on the screen changes until the shot is stored, or refused.
        if key == "enter" and self.fires_on_enter and self.grid and self.page.playing:
            self.choose(self.cursor.square)
            return True
        return super().steer(key)

    def press(self, key: str) -> bool:
        if key == "tab":
            self.pane = (self.pane + 1) % len(self.panes)
        elif self.page.playing and (key == "enter" or self.cursor.press(key)):
            # Never fire at a board that is out of sight.
            if key == "enter" and self.grid:
                self.choose(self.cursor.square)
            self.pane = 0
        else:
            return False
        return True

    def draw(self, canvas: Canvas, area: Region) -> None:
        self.grid = self._home_grid = None
        if area.width >= TWO_COLUMNS:
            scale = largest_scale(SIZE, area.width // 2 - 2, area.height - FLEET_ROWS)
            self.draw_side_by_side(canvas, area, scale)
        else:
            scale = largest_scale(SIZE, area.width, area.height - FLEET_ROWS)
            width, height = grid_size(SIZE, scale)
            self.draw_pane(canvas, centred(area, width, height + len(self.view.fleet) + 1), scale)

    def draw_side_by_side(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        width, height = grid_size(SIZE, scale)
        ships = len(self.view.fleet)
        rows = ships + 1 if area.height > height + ships else (ships + 1) // 2
        left, right = columns_of(area, width, width, height + rows)
        self.draw_ships(canvas, self.draw_waters(canvas, left, 1 - self.near, scale), 1 - self.near)
        self.draw_ships(canvas, self.draw_waters(canvas, right, self.near, scale), self.near)

    def draw_pane(self, canvas: Canvas, area: Region, scale: Scale) -> None:
        owner = self.near if self.panes[self.pane] == "fleet" else 1 - self.near
        self.draw_ships(canvas, self.draw_waters(canvas, area, owner, scale), owner)

    def draw_waters(self, canvas: Canvas, area: Region, owner: int, scale: Scale) -> Region:
        """Draw one board at the top of an area, and return the room under it."""
        grid = Grid(area.x, area.y, SIZE, scale)
        if self.view.seat is None:
            title = f"{self.page.name_of(owner)}'s waters"
        else:
            title = "Your fleet" if owner == self.near else "Enemy waters"
        heading = [(title, GOOD if owner == self.near else BAD)]
        if owner == self.near:
            self._home_grid = grid
            grid.draw(canvas, self.waters[owner], heading)
        else:
            self.draw_aimed(canvas, grid, self.targets, heading)
        top = grid.squares.bottom
        top += area.bottom - top > len(self.view.fleet)
        return Region(area.x + LABELS, top, grid.squares.width, area.bottom - top)

    def draw_ships(self, canvas: Canvas, area: Region, owner: int) -> None:
        if area.height < len(self.view.fleet) and area.width < 36:
            area = area.grow((0, 3, 0, 3))
        draw_fleet(canvas, area, self.view, owner)

    def latest(self) -> tuple[Volley, ...]:
        return self.view.events[-1:]

    def splash(self, canvas: Canvas, tile: Tile | None) -> None:
        near = self.near
        for volley in self.latest():
            if volley.seat == near:
                self.splash_aimed(canvas, volley.shots, tile)
            elif self._home_grid:
                for at in volley.shots:
                    self._home_grid.draw_square(canvas, at, tile or self.waters[near][at])

    def describe(self, volley: Volley) -> list[Span]:
        assert isinstance(volley, Shot)
        told = (f"{self.page.name_of(volley.seat)} fired at {volley.square}: ", TEXT)
        if volley.result == "miss":
            return [told, ("miss.", TEXT)]
        result = f"sank the {ship_title(volley.ship)}!" if volley.ship else "hit!"
        return [told, (result, GOOD if volley.seat == self.near else BAD)]

    def news(self) -> list[Line]:
        return [self.describe(volley) for volley in self.view.events[-2:]]

    def instruction(self) -> Line:
        return [("Your shot. ", STRONG), ("Aim, then press Enter.", TEXT)]

    def pane_hint(self) -> Hints:
        following = self.panes[(self.pane + 1) % len(self.panes)]
        return [("tab", following)] if self.page.size.width < TWO_COLUMNS else []

    def hints(self) -> Hints:
        if not self.page.playing:
            return self.pane_hint()
        return [("enter", "fire"), *self.pane_hint(), ("arrows, hjkl or B7", "aim")]
