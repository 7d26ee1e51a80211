"""One player's waters in Battleship or Salvo, as far as a view shows them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot, certain_water
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import Placement, Ship, all_placements
from sshgame.games.shooting.rules import ShootingView, Volley
from sshgame.tui.board.tile import AFLOAT, HIT, MISSED, STRUCK, SUNK, Tile, Tiles, as_last_move
from sshgame.tui.drawing import BAD, DIM, TEXT, Canvas, Line, Span

_LETTERS = {
    "carrier": "A",
    "cruiser-2": "K",
    "destroyer-2": "E",
    "destroyer-3": "F",
    "patrol-2": "Q",
    "patrol-3": "R",
    "patrol-4": "S",
}
HEAT_GLYPHS = " -:+=%"
_CERTAIN_WATER = Tile("~", "sea")


def ship_letter(name: str) -> str:
    return _LETTERS.get(name, name[0].upper())


def ship_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


@lru_cache(maxsize=64)
def _hull(length: int, lying: bool, text: str, paint: str) -> tuple[Tile, ...]:
    """From bow to stern."""
    bow, middle, stern = ("west", "across", "east") if lying else ("north", "along", "south")
    parts = [bow] + [middle] * (length - 2) + [stern] if length > 1 else ["whole"]
    return tuple(Tile(text, "sea", part, paint) for part in parts)


def hull_tiles(placement: Placement, text: str, paint: str = "hull") -> Tiles:
    lying = placement[0].row == placement[-1].row
    return dict(zip(placement, _hull(len(placement), lying, text, paint), strict=True))


@cache
def _placements_through(square: Square, length: int) -> list[Placement]:
    return [placement for placement in all_placements(length) if square in placement]


def certain_wrecks(fleet: Sequence[Ship], shots: Sequence[Shot]) -> list[set[Placement]]:
    """Return, for each ship sunk so far, every placement that fits the answers."""
    lengths = {ship.name: ship.length for ship in fleet}
    hits: set[Square] = set()
    layouts: list[tuple[Placement, ...]] = [()]
    for shot in shots:
        if shot.result != "miss":
            hits.add(shot.square)
        if shot.ship:
            through = _placements_through(shot.square, lengths[shot.ship])
            fitting = [each for each in through if hits.issuperset(each)]
            longer = ((*layout, each) for layout in layouts for each in fitting)
            layouts = [layout for layout in longer if not _overlap(layout)]
    return [set(placements) for placements in zip(*layouts, strict=True)]


def _overlap(placements: Sequence[Placement]) -> bool:
    squares = [square for placement in placements for square in placement]
    return len(set(squares)) < len(squares)


def wreck_tiles(placement: Placement, latest: Collection[Square]) -> Tiles:
    """It burns until the next shots at its waters."""
    return hull_tiles(placement, SUNK, "wreck" if set(placement).isdisjoint(latest) else "ablaze")


def _shot_tiles(fleet: Sequence[Ship], shots: Sequence[Shot]) -> Tiles:
    tiles = {shot.square: MISSED if shot.result == "miss" else STRUCK for shot in shots}
    for placements in certain_wrecks(fleet, shots):
        if len(placements) == 1:
            tiles |= wreck_tiles(placements.pop(), shots[-1].shots)
        else:
            shared = set.intersection(*[set(placement) for placement in placements])
            tiles |= dict.fromkeys(shared, Tile(SUNK, "wreck"))
    return tiles


def _fleet_tiles(
    fleet: Sequence[Ship], layout: Sequence[Placement], volleys: Sequence[Volley]
) -> Tiles:
    tiles = {square: MISSED for volley in volleys for square in volley.shots}
    for ship, placement in zip(fleet, layout, strict=True):
        if tiles.keys() >= set(placement):
            tiles |= wreck_tiles(placement, volleys[-1].shots)
            continue
        lying = placement[0].row == placement[-1].row
        whole = _hull(ship.length, lying, ship_letter(ship.name), "hull")
        burning = _hull(ship.length, lying, HIT, "fire")
        for index, square in enumerate(placement):
            tiles[square] = burning[index] if square in tiles else whole[index]
    return tiles


def waters_tiles(view: ShootingView, owner: int) -> Tiles:
    """Return the ships of `owner` where the view has them, and the shots fired at them.

    Salvo draws hidden waters by itself, from what its reports settle.
    """
    volleys = [volley for volley in view.events if volley.seat != owner]
    if layout := view.layouts[owner]:
        tiles = _fleet_tiles(view.fleet, layout, volleys)
    else:
        shots = [volley for volley in volleys if isinstance(volley, Shot)]
        tiles = _shot_tiles(view.fleet, shots)
        if shots:
            tiles |= dict.fromkeys(certain_water(view, owner), _CERTAIN_WATER)
    if volleys:
        for square in volleys[-1].shots:
            tiles[square] = as_last_move(tiles[square])
    return tiles


def with_heat(tiles: Tiles, heat: Mapping[Square, float]) -> Tiles:
    """Shade the likeliest squares, each with a glyph. The scale is steep, so that most stay sea."""
    hottest = max(heat.values(), default=0.0) or 1.0
    shaded = dict(tiles)
    for square, chance in heat.items():
        level = round((chance / hottest) ** 3 * (len(HEAT_GLYPHS) - 1))
        if level:
            shaded[square] = Tile(HEAT_GLYPHS[level], f"heat{level}")
    return shaded


def _damage(view: ShootingView, owner: int) -> list[tuple[bool, ...]]:
    """For each ship, which of its squares are known to be hit."""
    if layout := view.layouts[owner]:
        tried = view.tried_by(1 - owner)
        return [tuple([square in tried for square in placement]) for placement in layout]
    sunk = view.sunk_by(1 - owner)
    reports = [v for v in view.events if isinstance(v, Report) and v.seat != owner]
    counts = [sum([report.hits.get(ship.name, 0) for report in reports]) for ship in view.fleet]
    return [
        (True,) * hits + (ship.name in sunk,) * (ship.length - hits)
        for ship, hits in zip(view.fleet, counts, strict=True)
    ]


def _kind(ship: Ship) -> str:
    return ship.name.partition("-")[0]


def fleet_rows(fleet: Sequence[Ship]) -> int:
    """Return the rows that `draw_fleet` would like. It can make do with half."""
    return len(set(map(_kind, fleet)))


@lru_cache(maxsize=512)
def _kind_line(kind: str, damages: tuple[tuple[bool, ...], ...], room: int) -> Line:
    """Such as "Cruiser ▰▰✶ ✕✕✕"."""
    lost = all(map(all, damages))
    line: list[Span] = [(ship_title(kind).ljust(room), DIM if lost else TEXT)]
    if lost and len(damages) == 1:
        return [*line, (" sunk", BAD)]
    for damage in damages:
        struck = SUNK if all(damage) else HIT
        line += [(" ", TEXT), *((struck, BAD) if hit else (AFLOAT, TEXT) for hit in damage)]
    return line


def draw_fleet(canvas: Canvas, area: Region, view: ShootingView, owner: int) -> None:
    """What is afloat: one kind of ship a row, or two where the area is too low for that."""
    kinds: dict[str, list[tuple[bool, ...]]] = {}
    for ship, damage in zip(view.fleet, _damage(view, owner), strict=True):
        kinds.setdefault(_kind(ship), []).append(damage)
    count = 1 if area.height >= len(kinds) else 2
    for first in range(count):
        names = list(kinds)[first::count]
        room = max(map(len, names))
        aligned = count == 1 or len(kinds) == len(view.fleet)
        lines = [_kind_line(name, tuple(kinds[name]), room * aligned) for name in names]
        ends = [canvas.line(area, row, line) for row, line in enumerate(lines)]
        gap = 3 if aligned and area.width >= 33 else 1
        area = area.shrink((0, 0, 0, max(*ends, area.x + room + 6) - area.x + gap))
