"""One player's waters in Battleship or Salvo, as far as a view shows them."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.salvo.rules import Report
from sshgame.games.shooting.fleets import Placement, Ship, all_placements
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board.sprites import AFLOAT, HIT, MISS, SUNK, Tile, Tiles
from sshgame.tui.drawing import BAD, DIM, TEXT, Canvas, Line, ink

_LETTERS = {"carrier": "A", "destroyer-2": "E"}
_HEAT = " .:+*#"
_MISSED, _STRUCK = Tile(MISS, "spent"), Tile(HIT, "spent", "burst", "fire")


def ship_letter(name: str) -> str:
    return _LETTERS.get(name, name[0].upper())


def ship_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


@cache
def _hull(text: str, part: str, paint: str) -> Tile:
    return Tile(text, "sea", part, paint)


def hull_tiles(placement: Placement, text: str, paint: str = "hull") -> Tiles:
    lying = placement[0].row == placement[-1].row
    first, middle, last = ("west", "across", "east") if lying else ("north", "along", "south")
    parts = [first, *[middle] * (len(placement) - 2), last]
    return {at: _hull(text, part, paint) for at, part in zip(placement, parts, strict=True)}


def certain_wrecks(fleet: Sequence[Ship], shots: Sequence[Shot]) -> list[set[Placement]]:
    """For each ship sunk so far, every berth that fits the answers."""
    lengths = {ship.name: ship.length for ship in fleet}
    hits: set[Square] = set()
    candidates = []
    for shot in shots:
        if shot.result != "miss":
            hits.add(shot.square)
        if shot.ship:
            placements = all_placements(lengths[shot.ship])
            candidates.append([b for b in placements if shot.square in b and hits.issuperset(b)])
    worlds = [w for w in product(*candidates) if len(set().union(*w)) == sum(map(len, w))]
    return [set(placements) for placements in zip(*worlds, strict=True)]


def _shot_tiles(view: ShootingView, shots: Sequence[Shot], wrecks: bool) -> Tiles:
    tiles = {shot.square: _MISSED if shot.result == "miss" else _STRUCK for shot in shots}
    for placements in certain_wrecks(view.fleet, shots) if wrecks else ():
        if len(placements) == 1:
            tiles |= hull_tiles(placements.pop(), SUNK, "wreck")
        else:
            tiles |= dict.fromkeys(set.intersection(*map(set, placements)), Tile(SUNK, "wreck"))
    return tiles


def _report_tiles(report: Report) -> Tiles:
    struck, hits = report.hit_squares, sum(report.hits.values())
    if struck is None and 0 < hits < len(report.shots):
        return dict.fromkeys(report.shots, Tile(str(report.round), "shot"))
    if struck is None:
        struck = report.shots if hits else ()
    hit, miss = Tile(f"{report.round}{HIT}", "fire"), Tile(f"{report.round}{MISS}", "spent")
    return {square: hit if square in struck else miss for square in report.shots}


def waters_tiles(view: ShootingView, owner: int) -> Tiles:
    """The ships of `owner` where the view has them, and the shots fired at them."""
    volleys = [volley for volley in view.events if volley.seat != owner]
    layout = view.layouts[owner]
    tiles = _shot_tiles(view, [v for v in volleys if isinstance(v, Shot)], wrecks=not layout)
    for report in (volley for volley in volleys if isinstance(volley, Report)):
        tiles |= _report_tiles(report)
    if layout:
        tiles = dict.fromkeys(tiles, _MISSED)
        for ship, placement in zip(view.fleet, layout, strict=True):
            hull = hull_tiles(placement, ship_letter(ship.name))
            struck = [square for square in placement if square in tiles]
            text, paint = (SUNK, "wreck") if len(struck) == len(placement) else (HIT, "fire")
            tiles |= hull | {at: _hull(text, hull[at].hull, paint) for at in struck}
    if volleys and (layout or isinstance(volleys[-1], Shot)):
        # On a record of salvos, the round numbers already tell which was the last.
        tiles |= {at: tiles[at]._replace(frame="last") for at in volleys[-1].shots}
    return tiles


def with_heat(tiles: Tiles, heat: Mapping[Square, float]) -> Tiles:
    """Shade squares by their share of the hottest. Empty ones also get a glyph for it."""
    hottest = max(heat.values(), default=0.0) or 1.0
    shaded = dict(tiles)
    for square, chance in heat.items():
        level = round(chance / hottest * (len(_HEAT) - 1))
        tile = tiles.get(square, Tile())
        if tile.ground == "sea":
            text = tile.text if tile.hull else _HEAT[level]
            shaded[square] = tile._replace(text=text, ground=f"heat{level}")
    return shaded


def _damage(view: ShootingView, owner: int) -> list[tuple[bool, ...]]:
    """For each ship, which of its squares are known to be hit."""
    if layout := view.layouts[owner]:
        tried = view.tried_by(1 - owner)
        return [tuple(map(tried.__contains__, placement)) for placement in layout]
    reports = [v for v in view.events if isinstance(v, Report) and v.seat != owner]
    counts = [sum([report.hits.get(ship.name, 0) for report in reports]) for ship in view.fleet]
    return [
        (True,) * hits + (False,) * (ship.length - hits)
        for ship, hits in zip(view.fleet, counts, strict=True)
    ]


@cache
def _ship_line(name: str, damage: tuple[bool, ...], *, lost: bool, lettered: bool) -> Line:
    pips = ((HIT, BAD) if hit else (AFLOAT, ink("hull")) for hit in damage)
    return (
        (f"{ship_letter(name)} " * lettered, DIM),
        (ship_title(name).ljust(12), DIM if lost else TEXT),
        *([("sunk", BAD)] if lost else pips),
    )


def draw_fleet(canvas: Canvas, area: Region, view: ShootingView, owner: int) -> None:
    """What is afloat: one ship a row, or two where the area is too low for that."""
    sunk = view.sunk_by(1 - owner)
    count = 1 if area.height >= len(view.fleet) else 2
    width = area.width // count
    columns = [Region(area.x + n * width, area.y, width + 1, area.height) for n in range(count)]
    for index, (ship, damage) in enumerate(zip(view.fleet, _damage(view, owner), strict=True)):
        line = _ship_line(ship.name, damage, lost=ship.name in sunk, lettered=width > 20)
        canvas.line(columns[index % count], index // count, line)
