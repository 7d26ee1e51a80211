"""What lies on a square, and the sizes at which a square is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sshgame.games import Square


class Scale(NamedTuple):
    """The size of one square, in cells."""

    columns: int
    rows: int

    @property
    def text_column(self) -> int:
        return (self.columns - 1) // 2

    @property
    def text_row(self) -> int:
        return 1 if self == BROAD else (self.rows - 1) // 2


SMALL = Scale(3, 1)
FLAT = Scale(4, 1)
MEDIUM = Scale(4, 2)
BROAD = Scale(5, 2)
LARGE = Scale(6, 3)
HUGE = Scale(8, 4)
GIANT = Scale(10, 5)
STANDARD_SCALES = (HUGE, LARGE, MEDIUM, SMALL)
"""Largest first, for a board whose tiles have no silhouettes."""
SILHOUETTE_SCALES = (GIANT, HUGE, LARGE, BROAD, MEDIUM, FLAT)
"""Largest first, for a board whose tiles have them."""

OPEN = "∙"
MISS = "◦"
HIT = "✕"
SUNK = "░"
AIM = "◉"
AFLOAT = "▰"


@dataclass(frozen=True, eq=False)
class Silhouette:
    """A piece that fills one square, seen from the side."""

    drawings: Mapping[Scale, tuple[str, ...]]
    """Rows of block characters, with the bow to the left. The tile's text goes on the lowest row
    that has a `█`. A `^` stands for the flag, which points the way that the piece moves."""
    outline: str
    """Its upper works in three ASCII characters, for terminals that cannot show blocks."""
    emblem: str = ""
    """One glyph that stands for it where a square is a single row."""
    submerged: bool = False
    """Its hull has the duller colour of the upper works."""


class Tile(NamedTuple):
    text: str = OPEN
    ground: str = "sea"
    """The colour of the square, or of the water around its hull."""
    hull: str = ""
    """The part of a long ship that lies here: `west`, `across`, `east`, `north`, `along` or
    `south`; or `whole` for a ship of one square. Or `burst` for an explosion, or `up` or `down` for
    the way that a silhouette moves."""
    paint: str = "hull"
    frame: str = ""
    """`cursor`, `picked`, `last`, `target` or none."""
    caption: str = ""
    """Under the text, where there is room."""
    silhouette: Silhouette | None = None
    in_last_move: bool = False
    """Keeps the square lit when another frame, such as the cursor, takes the place of `last`."""


Tiles = dict[Square, Tile]


@lru_cache(maxsize=1024)
def as_last_move(tile: Tile, frame: str = "last") -> Tile:
    """Return the tile marked as a part of the last move. `frame` is `last` or `target`."""
    return tile._replace(frame=frame, in_last_move=True)
