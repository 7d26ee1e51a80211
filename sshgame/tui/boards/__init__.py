"""Boards drawn from a game's view, for matches and replays alike."""

from sshgame.tui.boards.flagship import draw_forces, flagship_tiles
from sshgame.tui.boards.grid import Grid, grid_size, largest_scale
from sshgame.tui.boards.sprites import (
    FLAGSHIP_SCALES,
    FLAT,
    LARGE,
    MEDIUM,
    SMALL,
    Scale,
    Tile,
    Tiles,
)
from sshgame.tui.boards.waters import draw_fleet, ship_title, waters_tiles, with_heat

__all__ = [
    "FLAGSHIP_SCALES",
    "FLAT",
    "LARGE",
    "MEDIUM",
    "SMALL",
    "Grid",
    "Scale",
    "Tile",
    "Tiles",
    "draw_fleet",
    "draw_forces",
    "flagship_tiles",
    "grid_size",
    "largest_scale",
    "ship_title",
    "waters_tiles",
    "with_heat",
]
