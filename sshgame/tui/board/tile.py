"""What lies on a square, and the sizes at which a square is drawn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sshgame.games import Square


class Scale(NamedTuple):
    """The size of one square in cells, with its share of the lines between squares.

    Those lines take a column or a row of their own where the size is even, so that what is left
    has a middle cell for the text.
    """

    columns: int
    rows: int
    ruled_columns: bool = False
    ruled_rows: bool = False

    @property
    def width(self) -> int:
        """The columns between the lines."""
        return self.columns - self.ruled_columns

    @property
    def height(self) -> int:
        return self.rows - self.ruled_rows

    @property
    def text_row(self) -> int:
        return self.height // 2


SMALL = Scale(3, 1)
FLAT = Scale(4, 1)
MEDIUM = Scale(4, 2, ruled_columns=True, ruled_rows=True)
LARGE = Scale(6, 3, ruled_columns=True)
HUGE = Scale(8, 4, ruled_columns=True, ruled_rows=True)
STANDARD_SCALES = (HUGE, LARGE, MEDIUM, SMALL)
"""Largest first, for a board whose tiles have no silhouettes."""
SILHOUETTE_SCALES = (
    Scale(12, 5, ruled_columns=True),
    Scale(10, 4, ruled_columns=True),
    Scale(8, 3, ruled_columns=True),
    LARGE,
    Scale(6, 2, ruled_columns=True),
    Scale(5, 3),
    Scale(5, 2),
    FLAT,
)
"""Largest first, for a board whose tiles have them."""

MISS = "●"
HIT = "✶"
SUNK = "✕"
AIM = "◉"
AFLOAT = "▰"


@dataclass(frozen=True, eq=False)
class Silhouette:
    """A piece that fills one square, seen from the side."""

    drawings: tuple[tuple[str, ...], ...]
    """Largest first, in rows of block characters with the bow to the left. The last row is the
    hull, which bears the text. A `^` stands for the flag, which points the way that it moves."""
    outline: str
    """Its upper works in three ASCII characters, for terminals that cannot show blocks."""
    emblem: str = ""
    """One glyph that stands for it where a square is a single row."""


class Tile(NamedTuple):
    text: str = ""
    ground: str = "sea"
    """The colour of a disc under the text, or for a heat map, of the whole square."""
    hull: str = ""
    """The part of a long ship that lies here: `west`, `across`, `east`, `north`, `along` or
    `south`; or `whole` for a ship of one square. Or `burst` for an explosion, or `up` or `down` for
    the way that a silhouette moves."""
    paint: str = "hull"
    frame: str = ""
    """`cursor`, `resting` for the cursor out of turn, `picked`, or none."""
    caption: str = ""
    """Under a silhouette, where there is room."""
    silhouette: Silhouette | None = None
    in_last_move: bool = False


Tiles = dict[Square, Tile]

OPEN_SEA = Tile()
MISSED = Tile(MISS, "spent")
STRUCK = Tile(HIT, hull="burst", paint="fire")


@lru_cache(maxsize=1024)
def as_last_move(tile: Tile) -> Tile:
    return tile._replace(in_last_move=True)


@lru_cache(maxsize=1024)
def framed(tile: Tile, frame: str) -> Tile:
    return tile._replace(frame=frame)
