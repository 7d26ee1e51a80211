"""Flagship's board, and the tally of both fleets."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from textual.geometry import Region

from sshgame.games import SEATS
from sshgame.games.flagship.board import FLAGSHIP, RANKS, SIDE_NAMES, SUBCHASER, SUBMARINE, Piece
from sshgame.games.flagship.deduction import hidden_values
from sshgame.games.flagship.view import Attack, FlagshipView, MoveEvent
from sshgame.tui.board.tile import AFLOAT, SUNK, Tile, Tiles, as_last_move
from sshgame.tui.drawing import DIM, STRONG, TEXT, Canvas, Line, Span, ink, wrap
from sshgame.tui.games.flagship import ships

SIDE_PAINTS = ("red", "blue")
SIDE_INKS = (ink("red", bold=True), ink("blue", bold=True))
FORCES_WIDTH = 25
_SILHOUETTES = {
    None: ships.UNKNOWN_SHIP,
    FLAGSHIP: ships.FLAGSHIP_SHIP,
    8: ships.HEAVY_SHIP,
    6: ships.HEAVY_SHIP,
    5: ships.HEAVY_SHIP,
    4: ships.LIGHT_SHIP,
    3: ships.LIGHT_SHIP,
    SUBCHASER: ships.SUBCHASER_SHIP,
    SUBMARINE: ships.SUBMARINE_SHIP,
}
# The game turns on these three, so they alone are named on the board.
_CAPTIONS = {FLAGSHIP: "FLAG", SUBCHASER: "CHASER", SUBMARINE: "SUB"}
_WHOLE_FLEET = Counter({value: rank.number for value, rank in RANKS.items()})
_ARROWS = ("↖↑↗", "← →", "↙↓↘")


@cache
def _ship_tile(seat: int, value: int | None, announced: bool, bottom: int) -> Tile:
    if value is None:
        text = "?"
    elif announced:
        text = f"{value}!"
    else:
        text = str(value)
    return Tile(
        text,
        hull="up" if seat == bottom else "down",
        paint=SIDE_PAINTS[seat],
        caption=_CAPTIONS.get(value or 0, ""),
        silhouette=_SILHOUETTES[value],
    )


def piece_tile(piece: Piece, bottom: int) -> Tile:
    """Ships point the way they face. One whose value both sides know has a mark after it."""
    return _ship_tile(piece.seat, piece.value, piece.announced, bottom)


def as_picked(ship: Tile) -> Tile:
    """The water stays lit while the cursor's frame takes the place of this one."""
    return ship._replace(frame="picked", ground="lit")


def sunk_tiles(attack: Attack) -> Tiles:
    """Return a wreck with its value for each ship that the attack sank."""
    tiles = {}
    for square in attack.removed:
        value = attack.defender if square == attack.target else attack.attacker
        tiles[square] = Tile(
            str(value), hull="down", paint="wreck", caption="sunk", silhouette=ships.WRECK
        )
    return tiles


def _mark_last_move(tiles: Tiles, move: MoveEvent, bottom: int) -> None:
    """An arrow where it started, the ship where it ended, and the value of each ship it sank."""
    across, down = move.end.column - move.start.column, move.end.row - move.start.row
    if bottom == 0:
        down = -down
    tiles[move.start] = as_last_move(Tile(_ARROWS[down + 1][across + 1]))
    if attack := move.attack:
        tiles |= sunk_tiles(attack)
        tiles[attack.target] = as_last_move(tiles[attack.target])
    tiles[move.end] = as_last_move(tiles[move.end])


def flagship_tiles(view: FlagshipView, bottom: int) -> Tiles:
    """Draw them on a grid that is flipped when `bottom` is seat 0."""
    tiles = {square: piece_tile(piece, bottom) for square, piece in view.board.items()}
    if view.events:
        _mark_last_move(tiles, view.events[-1], bottom)
    return tiles


def in_a_row(values: Iterable[int]) -> str:
    """The highest first."""
    return " ".join(map(str, sorted(values, reverse=True)))


def losses_lines(view: FlagshipView, bottom: int, width: int) -> list[Line]:
    """A side whose losses overflow a row is told by what it has left, if that is less."""
    lines: list[Line] = []
    for seat in (1 - bottom, bottom):
        label, values = f"{SIDE_NAMES[seat]:4} lost ", in_a_row(view.losses[seat]) or "none"
        left = in_a_row((_WHOLE_FLEET - Counter(view.losses[seat])).elements())
        if len(label + values) > width and 0 < len(left) < len(values):
            label, values = f"{SIDE_NAMES[seat]:4} has only ", left
        for row in wrap(values, width - len(label)):
            lines.append([(label, SIDE_INKS[seat]), (row, TEXT)])
            label = " " * len(label)
    return lines


def draw_forces(canvas: Canvas, area: Region, view: FlagshipView, bottom: int) -> None:
    """Ships afloat and lost by rank: a table in 9 rows of FORCES_WIDTH, or else 2 rows of losses.

    In the table, a ship that is afloat and has not been found is a question mark.
    """
    if area.height <= len(RANKS):
        for row, line in enumerate(losses_lines(view, bottom, area.width) if view.turn else ()):
            canvas.line(area, row, line)
        return
    seats = (bottom, 1 - bottom)
    hidden = [hidden_values(view, seat) if view.turn else Counter() for seat in SEATS]
    own, other = SIDE_NAMES[seats[0]].rjust(4), f" {SIDE_NAMES[seats[1]]}"
    heading = [("Afloat".ljust(16), DIM), (own, SIDE_INKS[seats[0]]), (other, SIDE_INKS[seats[1]])]
    canvas.line(area, 0, heading)
    for row, (value, rank) in enumerate(RANKS.items(), 1):
        name = f"{rank.name} {_SILHOUETTES[value].emblem}".rstrip()
        tallies: list[list[Span]] = []
        for seat in seats:
            lost, unknown = view.losses[seat].count(value), hidden[seat][value]
            afloat = AFLOAT * (rank.number - lost - unknown) + "?" * unknown
            tallies.append([(afloat, SIDE_INKS[seat]), (SUNK * lost, DIM)])
        label = [(f"{value:2} ", STRONG), (name.ljust(17 - rank.number), TEXT)]
        canvas.line(area, row, [*label, *reversed(tallies[0]), (" ", TEXT), *tallies[1]])
