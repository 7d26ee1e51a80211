"""A square board of any game: where it lies on a canvas, and how its squares look."""

from sshgame.tui.board.grid import Grid, grid_size, largest_scale
from sshgame.tui.board.tile import (
    BROAD,
    FLAGSHIP_SCALES,
    FLAT,
    GIANT,
    HUGE,
    LARGE,
    MEDIUM,
    SHOOTING_SCALES,
    SMALL,
    Scale,
    Tile,
    Tiles,
)

__all__ = [
    "BROAD",
    "FLAGSHIP_SCALES",
    "FLAT",
    "GIANT",
    "HUGE",
    "LARGE",
    "MEDIUM",
    "SHOOTING_SCALES",
    "SMALL",
    "Grid",
    "Scale",
    "Tile",
    "Tiles",
    "grid_size",
    "largest_scale",
]
