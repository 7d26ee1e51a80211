"""Flagship's board, and the tally of both fleets."""

from textual.geometry import Region

from sshgame.games.flagship.board import RANKS, SIDE_NAMES, Piece
from sshgame.games.flagship.rules import FlagshipView
from sshgame.tui.board.sprites import AFLOAT, HIT, Tile, Tiles
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Span

SIDE_PAINTS = ("red", "blue")
SIDE_INKS = (BAD, GOOD)
_CAPTIONS = {10: "FLAG", 8: "BCRU", 6: "BSHP", 5: "CRUI", 4: "DEST", 3: "TORP", 2: "CHAS", 1: "SUB"}


def piece_tile(piece: Piece, bottom: int) -> Tile:
    """Ships point the way they face. One whose value both sides know has a mark after it."""
    text = f"{piece.value or '?'}{'!' * (piece.announced and piece.value != 10)}"
    heading = "up" if piece.seat == bottom else "down"
    caption = _CAPTIONS.get(piece.value or 0, "")
    return Tile(text, "sea", heading, SIDE_PAINTS[piece.seat], caption=caption)


def flagship_tiles(view: FlagshipView, bottom: int) -> Tiles:
    """Draw them on a grid that is flipped when `bottom` is seat 0."""
    tiles = {square: piece_tile(piece, bottom) for square, piece in view.board.items()}
    if view.events:
        last = view.events[-1]
        for square in last.attack.removed if last.attack else ():
            tiles[square] = Tile(HIT, "sea", "burst", "wreck")
        for square in (last.start, last.end):
            tiles[square] = tiles.get(square, Tile())._replace(frame="last")
    return tiles


def draw_forces(
    canvas: Canvas, area: Region, view: FlagshipView, bottom: int, bg: str = "page"
) -> None:
    """Ships afloat and lost by rank: a table in 9 rows of 32, or else 2 rows of losses."""
    seats = (bottom, 1 - bottom)
    if area.height <= len(RANKS):
        for row, seat in enumerate(reversed(seats) if view.turn else ()):
            lost = " ".join(map(str, sorted(view.losses[seat], reverse=True))) or "none"
            canvas.line(area, row, [(f"{SIDE_NAMES[seat]:4} lost ", SIDE_INKS[seat]), (lost, TEXT)])
        return
    sides = [(f"{SIDE_NAMES[seat]:5}", SIDE_INKS[seat]) for seat in seats]
    canvas.line(area, 0, [("Afloat".ljust(19), DIM), *sides], on=bg)
    for row, (value, rank) in enumerate(RANKS.items(), 1):
        line: list[Span] = [(f"{value:2} ", STRONG), (f"{rank.name:16}", TEXT)]
        for seat in seats:
            gone = view.losses[seat].count(value)
            line += [(AFLOAT * (rank.number - gone), SIDE_INKS[seat])]
            line += [((HIT * gone).ljust(5 - rank.number + gone), DIM)]
        canvas.line(area, row, line, on=bg)
