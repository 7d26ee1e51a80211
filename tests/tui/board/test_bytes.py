"""What boards cost to send at 80x24 in 256 colours."""

from itertools import islice, pairwise

import pytest

from sshgame.games import Square
from sshgame.games.salvo.deduction import Deduction
from sshgame.tui.board import Grid, Tile
from sshgame.tui.board.tile import MEDIUM, SILHOUETTE_SCALES, SMALL
from sshgame.tui.drawing import CURSOR, Canvas
from sshgame.tui.games.flagship.tiles import flagship_tiles
from sshgame.tui.games.salvo.worksheet import Worksheet
from sshgame.tui.games.shooting.tiles import waters_tiles
from sshgame.tui.host.output.capabilities import TerminalCapabilities
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.themes import PALETTES
from tests.tui.board.positions import views_of

KEY_BYTES = 90
# A whole screen may take 8,000 bytes, and the rest of it needs about 2,000.
BOARD_BYTES = 6000
POSITIONS = [
    *[("battleship", moves) for moves in (1, 60, 120)],
    *[("salvo", moves) for moves in (2, 10, 20)],
    *[("flagship", moves) for moves in (1, 24, 60)],
]
pytestmark = [
    pytest.mark.parametrize(("game", "moves"), POSITIONS),
    pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES),
]


def draw_boards(canvas, game, moves):
    """Return the grid that has the cursor, and its tiles."""
    *_, view = islice(views_of(game), moves)
    if game == "flagship":
        grid, tiles = Grid(2, 2, 8, SILHOUETTE_SCALES[4], flipped=True), flagship_tiles(view, 0)
    else:
        Grid(46, 6, 10, SMALL).draw(canvas, waters_tiles(view, 0), "Your fleet")
        grid = Grid(0, 0, 10, MEDIUM)
        salvo = game == "salvo"
        tiles = Worksheet(Deduction.of(view)).tiles(MEDIUM) if salvo else waters_tiles(view, 1)
    grid.draw(canvas, tiles, "Enemy waters")
    return grid, tiles


def tours(size):
    """Every step to a square above, below or beside, along each row and then each column."""
    path = []
    for line in range(size):
        steps = range(size) if line % 2 == 0 else reversed(range(size))
        path += [(step, line) for step in steps]
    return [Square(x, y) for x, y in path] + [Square(y, x) for x, y in reversed(path)]


def test_the_boards_leave_room_for_the_rest_of_the_screen(palette, game, moves):
    canvas = Canvas(80, 24)
    painter = Painter(TerminalCapabilities("256"), palette)
    painter.paint(canvas)
    draw_boards(canvas, game, moves)
    assert len(painter.paint(canvas).encode()) < BOARD_BYTES


def test_a_cursor_key_is_cheap(palette, game, moves):
    canvas = Canvas(80, 24)
    painter = Painter(TerminalCapabilities("256"), palette)
    grid, tiles = draw_boards(canvas, game, moves)
    painter.paint(canvas)
    costs = []
    for old, new in pairwise(tours(grid.size)):
        grid.draw_square(canvas, old, tiles.get(old, Tile()))
        grid.draw_square(canvas, new, tiles.get(new, Tile())._replace(frame="cursor"))
        canvas.put(grid.x, grid.y + 1, str(new).ljust(3), CURSOR)
        costs.append(len(painter.paint(canvas).encode()))
    assert sum(costs) / len(costs) <= KEY_BYTES
