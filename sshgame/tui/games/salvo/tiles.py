"""The enemy's waters in Salvo. A square has its round and its mark."""

from sshgame.games import Square
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.pencil import WATER, Pencil
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board import Scale, Tile, Tiles
from sshgame.tui.board.tile import HIT, MISS, MISSED, STRUCK, as_last_move
from sshgame.tui.games.shooting.replay import ShootingReplay
from sshgame.tui.games.shooting.tiles import ship_letter, wreck_tiles

WATER_MARK = "~"
_OPEN = "∙"


def _rounds(known: Deduction) -> dict[Square, int]:
    return {square: report.round for report in known.reports for square in report.shots}


def _pencil_mark(guess: str | None) -> str:
    if guess is None:
        return ""
    return WATER_MARK if guess == WATER else ship_letter(guess).lower()


def _label(number: int | None, mark: str, scale: Scale) -> str:
    """The round gives way where the two would run into the next square."""
    text = f"{number or ''}{mark}"
    return mark if len(text) >= scale.columns else text


def _hit(number: int, ship: str | None, scale: Scale) -> Tile:
    return STRUCK._replace(text=_label(number, ship_letter(ship) if ship else HIT, scale))


def overview_tiles(
    known: Deduction, pencil: Pencil, scale: Scale, *, latest_lit: bool = True
) -> Tiles:
    """A miss loses its round once it is certain."""
    rounds, water, hits = _rounds(known), known.water(), known.hits()
    tiles: Tiles = {}
    for square in {*rounds, *water, *pencil}:
        number = rounds.get(square)
        if square in water:
            tiles[square] = MISSED if number else Tile("-" if scale.rows == 1 else "·")
        elif number and square in hits and (hits[square] or square not in pencil):
            tiles[square] = _hit(number, hits[square], scale)
        else:
            text = _label(number, _pencil_mark(pencil.get(square)), scale)
            tiles[square] = Tile(text, "shot" if number else "sea")
    latest = known.reports[-1].shots if known.reports and latest_lit else ()
    for name in known.sunk:
        if len(places := known.places(name)) == 1:
            tiles |= wreck_tiles(places[0], latest)
    return tiles | {square: as_last_move(tiles[square]) for square in latest}


def ship_tiles(known: Deduction, supposed: Deduction, ship: str, scale: Scale) -> Tiles:
    """The squares that are open to one ship are lit, and the rest are blank."""
    rounds, certain = _rounds(known), known.certain_squares(ship)
    tiles: Tiles = {}
    for square, guess in supposed.pencil.items():
        tiles[square] = Tile(_pencil_mark(guess))
    for square in supposed.open_squares(ship):
        mark = ship_letter(ship) if square in certain else _pencil_mark(supposed.pencil.get(square))
        number = rounds.get(square)
        if number and square in certain:
            tiles[square] = _hit(number, ship, scale)
        else:
            tiles[square] = Tile(_label(number, mark, scale) or _OPEN, "lit")
    return tiles


def round_tiles(known: Deduction, pencil: Pencil, number: int, scale: Scale) -> Tiles:
    """One round's shots are lit, and the rest is blank."""
    tiles: Tiles = {}
    water, hits = known.water(), known.hits()
    for square in known.reports[number - 1].shots:
        if square in hits:
            tiles[square] = _hit(number, hits[square], scale)
        else:
            mark = MISS if square in water else _pencil_mark(pencil.get(square))
            tiles[square] = Tile(_label(number, mark, scale), "lit")
    return tiles


class SalvoReplay(ShootingReplay):
    def known_tiles(self, view: ShootingView, scale: Scale) -> Tiles:
        """The shots look as they did in the match. The other squares are left to the heat map."""
        seat = self.study.seat
        tiles = overview_tiles(Deduction.of(view, seat), {}, scale, latest_lit=False)
        return {square: tiles[square] for square in view.tried_by(seat)}
