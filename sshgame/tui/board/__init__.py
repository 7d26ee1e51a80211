"""A square board of any game: where it lies on a canvas, and how its squares look."""

from sshgame.tui.board.grid import Grid, grid_size, largest_scale
from sshgame.tui.board.tile import Scale, Tile, Tiles

__all__ = ["Grid", "Scale", "Tile", "Tiles", "grid_size", "largest_scale"]
