"""A few squares of a battle, to judge a theme by."""

from sshgame.games import Square
from sshgame.tui.board import Grid, Tile, Tiles, grid_size, largest_scale
from sshgame.tui.board.tile import HIT, MISS, SUNK, as_last_move
from sshgame.tui.drawing import Canvas, centred
from sshgame.tui.games.shooting.tiles import hull_tiles
from sshgame.tui.widgets import DrawnWidget

_SIZE = 7


def _tiles() -> Tiles:
    burning = tuple(Square(column, 1) for column in range(1, 5))
    tiles = hull_tiles(burning, "B")
    tiles[burning[2]] = hull_tiles(burning, HIT, "fire")[burning[2]]
    tiles |= hull_tiles((Square(6, 2), Square(6, 3), Square(6, 4)), "C")
    tiles |= hull_tiles((Square(1, 5), Square(2, 5), Square(3, 5)), SUNK, "wreck")
    for square in (Square(0, 3), Square(3, 2), Square(5, 0), Square(5, 6)):
        tiles[square] = Tile(MISS, "spent")
    tiles[Square(2, 3)] = as_last_move(Tile(HIT, "sea", "burst", "fire"))
    tiles[Square(4, 4)] = Tile(frame="cursor")
    return tiles


class SampleBoard(DrawnWidget):
    def draw(self, canvas: Canvas) -> None:
        scale = largest_scale(_SIZE, canvas.width, canvas.height)
        area = centred(canvas.region, *grid_size(_SIZE, scale))
        Grid(area.x, area.y, _SIZE, scale).draw(canvas, _tiles())
