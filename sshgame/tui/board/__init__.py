"""A square board of any game: where it lies on a canvas, and how its squares look."""

from sshgame.tui.board.grid import Grid, grid_size, largest_scale
from sshgame.tui.board.tile import (
    BROAD,
    FLAT,
    GIANT,
    HUGE,
    LARGE,
    MEDIUM,
    SILHOUETTE_SCALES,
    SMALL,
    STANDARD_SCALES,
    Scale,
    Tile,
    Tiles,
)

__all__ = [
    "BROAD",
    "FLAT",
    "GIANT",
    "HUGE",
    "LARGE",
    "MEDIUM",
    "SILHOUETTE_SCALES",
    "SMALL",
    "STANDARD_SCALES",
    "Grid",
    "Scale",
    "Tile",
    "Tiles",
    "grid_size",
    "largest_scale",
]
