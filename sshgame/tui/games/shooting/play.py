"""The battle in Battleship and Salvo: the enemy's waters beside the player's own."""

from collections.abc import Sequence
from functools import lru_cache

from textual.binding import Binding

from sshgame.games import SEATS, Square
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView, Volley
from sshgame.tui.board import Grid, Scale, Tile, Tiles, grid_size, largest_scale
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.grid import LABELS
from sshgame.tui.board.tile import HIT, MEDIUM, SMALL, STANDARD_SCALES
from sshgame.tui.drawing import (
    BAD,
    DIM,
    GOOD,
    Canvas,
    Line,
    Region,
    Span,
    centred,
    fit,
    line_width,
    width_of,
)
from sshgame.tui.games.base import TWO_COLUMNS, CursorPanel, PanelOwner, columns_of
from sshgame.tui.games.base.panel import STATUS_ROWS, Splash
from sshgame.tui.games.shooting.tiles import draw_fleet, fleet_rows, waters_tiles

FLEET_ROWS = 3
"""The least room under a board for its list of ships."""
COLUMN_WIDTH = 34
"""Beside a board that takes the whole height: the enemy's ships, and the player's own board."""
_BIG_WIDTH, _BIG_HEIGHT = grid_size(SIZE, MEDIUM)
_WIDTH_WITH_COLUMN = _BIG_WIDTH + 2 + COLUMN_WIDTH
_LONGEST_STORY_NAME = 12

NEXT_PANE = Binding("tab", "next_pane", "switch", tooltip="Show the next board, on a narrow screen")

_FLASH = Tile(HIT, hull="burst", paint="blaze")
_SPRAY = Tile("~")


def _scales_side_by_side(area: Region, list_rows: int, *, equal: bool) -> tuple[Scale, Scale]:
    """The largest for the enemy's waters. The player's own may be one size smaller."""
    for index, scale in enumerate(STANDARD_SCALES):
        width, height = grid_size(SIZE, scale)
        for own in STANDARD_SCALES[index : index + (1 if equal else 2)]:
            across = width + grid_size(SIZE, own)[0] + 2
            if across <= area.width and height + (0 if equal else list_rows) <= area.height:
                return scale, own
    return SMALL, SMALL


@lru_cache(maxsize=64)
def _board_and_column(width: int, height: int) -> tuple[Region, Region]:
    # The board has no title, so that row may lie above the canvas.
    return columns_of(Region(0, -1, width, height + 1), _BIG_WIDTH, COLUMN_WIDTH, _BIG_HEIGHT)


def status_beside_board(width: int, height: int) -> range | None:
    """The status lines' columns, if a large board fits only with them beside it."""
    if width < _WIDTH_WITH_COLUMN or not height - STATUS_ROWS < _BIG_HEIGHT - 1 <= height:
        return None
    _, column = _board_and_column(width, height)
    right = min(column.right, width - 1)
    return range(right - COLUMN_WIDTH, right)


def _around(squares: Sequence[Square], reach: int) -> set[Square]:
    steps = [(x, y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1)]
    return {at.shifted(x, y) for at in squares for x, y in steps if abs(x) + abs(y) == reach}


def _splash_frames(tiles: Tiles, shots: Sequence[Square], *, own: bool) -> list[Tiles]:
    """A hit sends out a wave, and a sinking flashes from end to end. A miss is quiet."""
    struck = [at for at in shots if tiles[at].paint in ("fire", "ablaze")]
    if not struck:
        return []
    sinking = {
        at: tile._replace(paint="blaze") for at, tile in tiles.items() if tile.paint == "ablaze"
    }
    reaches = (1, 2, 3) if sinking and not own else (1,)
    waves = [dict.fromkeys(_around(struck, reach) - tiles.keys(), _SPRAY) for reach in reaches]
    flash = sinking or dict.fromkeys(struck, _FLASH)
    return [waves[0] | flash, *(wave | sinking for wave in waves[1:2]), *waves[2:]]


class ShootingPanel(CursorPanel[ShootingView]):
    """A narrow screen shows one board at a time."""

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, Cursor(SIZE, Square(4, 4)))
        if fired := [volley for volley in self.view.events if volley.seat == self.near]:
            self.cursor.move_to(fired[-1].shots[-1])
        self.own_board_shown = False
        self.grids: dict[int, Grid] = {}
        self.waters: list[Tiles] = []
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
        self.own_board_shown = not self.own_board_shown
        self.changed()

    def _bring_into_sight(self) -> bool:
        """Return whether the enemy's waters were out of sight."""
        hidden = self.narrow and self.own_board_shown
        if hidden:
            self.own_board_shown = False
            self.changed()
        return hidden

    def cursor_moved(self, before: Square) -> None:
        if not (self.own_board_shown and self._bring_into_sight()):
            super().cursor_moved(before)

    def square_is_meant(self) -> bool:
        return not self._bring_into_sight() and super().square_is_meant()

    # Drawing

    @property
    def list_rows(self) -> int:
        """What the list of the enemy's ships takes in the column, under its heading."""
        return (fleet_rows(self.view.fleet) + 1) // 2

    def column_heading(self) -> list[Span]:
        return [("◂ ", BAD), *self._title(1 - self.near)]

    def _has_column(self, width: int, height: int) -> bool:
        """Whether the enemy's board is large only by leaving no room below it."""
        fits = width >= _WIDTH_WITH_COLUMN and _BIG_HEIGHT - 1 <= height < _BIG_HEIGHT + FLEET_ROWS
        return fits and self.playing and self.list_rows <= 5

    def status_columns(self) -> range | None:
        return status_beside_board(*self.room) if self._has_column(*self.room) else None

    def fits_status(self, line: Line) -> bool:
        """Whether it takes a single row of the status lines."""
        return line_width(line) <= self.status_width

    def draw_game(self, canvas: Canvas) -> None:
        area, enemy = canvas.region, 1 - self.near
        self.grid, self.grids = None, {}
        if self._has_column(area.width, area.height):
            board, column = _board_and_column(*area.size)
            self.draw_waters(canvas, enemy, Grid(board.x, board.y, SIZE, MEDIUM))
            canvas.line(column, 1, self.column_heading())
            ships, below = column.shrink((2, 0, 0, 0)).split_horizontal(self.list_rows)
            self.draw_ships(canvas, ships, enemy)
            own = Grid(below.x, below.y + (self.list_rows <= 4), SIZE, SMALL)
            self.draw_waters(canvas, self.near, own, self._title(self.near))
        elif area.width >= TWO_COLUMNS:
            self._draw_side_by_side(canvas, area)
        else:
            scale = largest_scale(SIZE, area.width, area.height - FLEET_ROWS)
            width, height = grid_size(SIZE, scale)
            area = centred(area, width, height + fleet_rows(self.view.fleet) + 1)
            self._draw_with_ships(canvas, area, self.near if self.own_board_shown else enemy, scale)

    def _draw_side_by_side(self, canvas: Canvas, area: Region) -> None:
        scale, own = _scales_side_by_side(
            area, (fleet_rows(self.view.fleet) + 1) // 2, equal=not self.playing
        )
        width, height = grid_size(SIZE, scale)
        rows = min(fleet_rows(self.view.fleet) + 2, area.height - height)
        left, right = columns_of(area, width, grid_size(SIZE, own)[0], height + rows)
        self._draw_with_ships(canvas, left, 1 - self.near, scale)
        self._draw_with_ships(canvas, right, self.near, own)

    def _draw_with_ships(self, canvas: Canvas, area: Region, owner: int, scale: Scale) -> None:
        self.draw_waters(canvas, owner, Grid(area.x, area.y, SIZE, scale), self._title(owner))
        below = area.shrink((grid_size(SIZE, scale)[1], 0, 0, 0))
        if below.height > fleet_rows(self.view.fleet):
            below = below.shrink((1, 0, 0, 0))
        if below.height >= (fleet_rows(self.view.fleet) + 1) // 2:
            cramped = below.width < COLUMN_WIDTH + LABELS
            below = below.grow((0, 1, 0, 0)) if cramped else below.shrink((0, 0, 0, LABELS))
            self.draw_ships(canvas, below, owner)

    def _title(self, owner: int) -> list[Span]:
        title = "Your fleet" if owner == self.near else "Enemy waters"
        if self.view.seat is None:
            title = f"{self.name_of(owner)}'s waters"
        afloat = len(self.view.fleet) - len(self.view.sunk_by(1 - owner))
        state = f"  {afloat} afloat" if afloat else "  all sunk"
        return [(title, GOOD if owner == self.near else BAD), (state, DIM)]

    def draw_waters(self, canvas: Canvas, owner: int, grid: Grid, title: Line = "") -> None:
        self.grids[owner] = grid
        if owner == self.near:
            grid.draw(canvas, self.waters[owner] | self.splash.get(owner, {}), title)
        else:
            self.draw_board(canvas, grid, title, self.splash.get(owner))

    def draw_ships(self, canvas: Canvas, area: Region, owner: int) -> None:
        draw_fleet(canvas, area, self.view, owner)

    def last_volleys(self) -> tuple[Volley, ...]:
        """Those that landed together."""
        return self.view.events[-1:]

    def splash_frames(self) -> list[Splash]:
        frames: list[Splash] = []
        for volley in self.last_volleys():
            owner = 1 - volley.seat
            for index, tiles in enumerate(
                _splash_frames(self.waters[owner], volley.shots, own=owner == self.near)
            ):
                frames += [{}] * (index == len(frames))
                frames[index][owner] = tiles
        return frames

    def show_splash(self, splash: Splash) -> None:
        """Only the boards that were hit are drawn again."""
        changed, self.splash = {*self.splash, *splash}, splash

        def draw(canvas: Canvas) -> None:
            for owner in changed & self.grids.keys():
                self.draw_waters(canvas, owner, self.grids[owner])
            self.draw_status(canvas)

        self.redraw_part(draw)

    def story(self, width: int) -> list[Line]:
        """Each side's shots from first to last. Runs of misses shrink until they fit."""
        seats = (self.near, 1 - self.near)
        room = min(max(width_of(self.name_of(seat)) for seat in seats), _LONGEST_STORY_NAME)
        strips = [
            "".join(self.story_marks(each) for each in self.view.events if each.seat == seat)
            for seat in seats
        ]
        for run in range(SIZE, 0, -1):
            while room + 1 + max(map(len, strips)) > width and "·" * (run + 1) in "|".join(strips):
                strips = [strip.replace("·" * (run + 1), "·" * run) for strip in strips]
        length = max(map(len, strips))
        lines: list[Line] = []
        for seat, strip, side in zip(seats, strips, (GOOD, BAD), strict=True):
            marks = [(mark, DIM if mark == "·" else side) for mark in strip.ljust(length)]
            name = fit(self.name_of(seat), room)
            lines.append([(name + " " * (room + 1 - width_of(name)), side), *marks])
        return lines if 0 < length < width - room else []

    def story_marks(self, volley: Volley) -> str:
        """A dot for each miss, HIT for each hit, and SUNK for each that sank a ship."""
        raise NotImplementedError
