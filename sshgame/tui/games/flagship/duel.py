"""A move in words, and an attack as the two ships side by side with their values."""

from sshgame.games import Square
from sshgame.games.flagship.board import RANKS, Piece, rank_name
from sshgame.games.flagship.view import Attack, MoveEvent
from sshgame.tui.board import Tile
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import Scale
from sshgame.tui.drawing import DIM, STRONG, TEXT, Canvas, Ink, Region, Span
from sshgame.tui.games.flagship.tiles import SIDE_INKS, piece_tile, sunk_tiles

_SCALE = Scale(11, 3)
DUEL_ROWS = _SCALE.rows + 2


def result_of(event: MoveEvent, attack: Attack) -> tuple[str, Ink]:
    """Return what the attacker did to the defender, and the winning side's ink."""
    if len(attack.removed) > 1:
        return "met", STRONG
    won = event.end not in attack.removed
    return "sank" if won else "lost to", SIDE_INKS[event.seat if won else 1 - event.seat]


def describe_move(event: MoveEvent, who: str) -> list[Span]:
    if (attack := event.attack) is None:
        return [(f"{who} moved {event.start} to {event.end}.", TEXT)]
    verb, ink = result_of(event, attack)
    own, other = rank_name(attack.attacker), rank_name(attack.defender)
    told = f"{own} met its equal. Both sank." if verb == "met" else f"{own} {verb} {other}."
    return [(f"{who} attacked {attack.target}: ", TEXT), (told, ink)]


def duel_tiles(event: MoveEvent, attack: Attack, near: int) -> dict[Square, Tile]:
    """Return the attacker and the defender as they met, before either sank."""
    return {
        event.end: piece_tile(Piece(event.seat, attack.attacker, event.end), near),
        attack.target: piece_tile(Piece(1 - event.seat, attack.defender, attack.target), near),
    }


def draw_duel(canvas: Canvas, area: Region, event: MoveEvent, attack: Attack, near: int) -> None:
    """The attacker is on the left. It takes DUEL_ROWS."""
    values, wrecks = (attack.attacker, attack.defender), sunk_tiles(attack)
    for side, (square, tile) in enumerate(duel_tiles(event, attack, near).items()):
        column = Region(area.x + side * (_SCALE.columns + 2), area.y, _SCALE.columns, DUEL_ROWS)
        shown = wrecks.get(square, tile)
        for y, (cells, inks) in enumerate(sprite(shown, _SCALE, canvas.shapes), column.y):
            canvas.stamp(column.x, y, cells, inks)
        seat = 1 - event.seat if side else event.seat
        name = RANKS[values[side]].name.replace("Battle ", "B. ")
        canvas.line(column.grow((0, 1, 0, 0)), _SCALE.rows, name, SIDE_INKS[seat], align="center")
        fate = ("sunk", DIM) if square in wrecks else ("wins", STRONG)
        canvas.line(column, _SCALE.rows + 1, [fate], align="center")
