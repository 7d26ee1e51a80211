"""An attack, as the two ships side by side with their values."""

from sshgame.games import Square
from sshgame.games.flagship.board import RANKS, Piece
from sshgame.games.flagship.view import Attack, MoveEvent
from sshgame.tui.board import Tile
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import HIT, LARGE
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Ink, Region
from sshgame.tui.games.flagship.tiles import piece_tile

DUEL_ROWS = LARGE.rows + 2


def result_of(event: MoveEvent, attack: Attack, near: int) -> tuple[str, Ink]:
    """Return what the attacker did to the defender, and how that is for the viewer."""
    if len(attack.removed) > 1:
        return "met", STRONG
    won = event.end not in attack.removed
    return "sank" if won else "lost to", GOOD if won == (event.seat == near) else BAD


def duel_tiles(event: MoveEvent, attack: Attack, near: int) -> dict[Square, Tile]:
    """Return the attacker and the defender as they met, before either sank."""
    return {
        event.end: piece_tile(Piece(event.seat, attack.attacker, event.end), near),
        attack.target: piece_tile(Piece(1 - event.seat, attack.defender, attack.target), near),
    }


def draw_duel(canvas: Canvas, area: Region, event: MoveEvent, attack: Attack, near: int) -> None:
    """The attacker is on the left. It takes DUEL_ROWS."""
    half = area.width // 2
    values = (attack.attacker, attack.defender)
    for side, (square, tile) in enumerate(duel_tiles(event, attack, near).items()):
        column = Region(area.x + side * (area.width - half), area.y, half, DUEL_ROWS)
        x = column.x + (half - LARGE.columns) // 2
        for row, (cells, inks) in enumerate(sprite(tile, LARGE, canvas.shapes, True)):
            canvas.stamp(x, column.y + row, cells, inks)
        sunk = square in attack.removed
        name = RANKS[values[side]].name
        canvas.line(column, LARGE.rows, name, DIM if sunk else TEXT, align="center")
        fate = (f"{HIT} sunk", DIM) if sunk else ("wins", result_of(event, attack, near)[1])
        canvas.line(column, LARGE.rows + 1, [fate], align="center")
    canvas.put(area.x + half - 3, area.y + 1, "attacks", DIM)
