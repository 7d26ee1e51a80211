"""One player's waters in Battleship or Salvo, as far as a view shows them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot, certain_water
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import Placement, Ship, all_placements
from sshgame.games.shooting.rules import ShootingView, Volley
from sshgame.tui.board.tile import AFLOAT, HIT, MISSED, STRUCK, SUNK, Tile, Tiles, as_last_move
from sshgame.tui.drawing import BAD, DIM, TEXT, Canvas, Line, Span, line_width

_LETTERS = {
    "carrier": "A",
    "cruiser-2": "K",
    "destroyer-2": "E",
    "destroyer-3": "F",
    "patrol-2": "Q",
    "patrol-3": "R",
    "patrol-4": "S",
}
_MOST_SHIPS_LISTED = 5
_HEAT_GLYPHS = " -:+=%"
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
    """Shade squares by their share of the hottest, with a glyph for it. The coldest stay sea."""
    hottest = max(heat.values(), default=0.0) or 1.0
    shaded = dict(tiles)
    for square, chance in heat.items():
        level = round(chance / hottest * (len(_HEAT_GLYPHS) - 1))
        if level:
            shaded[square] = Tile(_HEAT_GLYPHS[level], f"heat{level}")
    return shaded


def _damage(view: ShootingView, owner: int) -> list[tuple[bool, ...]]:
    """For each ship, which of its squares are known to be hit."""
    if layout := view.layouts[owner]:
        tried = view.tried_by(1 - owner)
        return [tuple([square in tried for square in placement]) for placement in layout]
    reports = [v for v in view.events if isinstance(v, Report) and v.seat != owner]
    counts = [sum([report.hits.get(ship.name, 0) for report in reports]) for ship in view.fleet]
    return [
        (True,) * hits + (False,) * (ship.length - hits)
        for ship, hits in zip(view.fleet, counts, strict=True)
    ]


def _damage_spans(damage: tuple[bool, ...]) -> list[Span]:
    return [(HIT, BAD) if hit else (AFLOAT, TEXT) for hit in damage]


@cache
def _ship_line(name: str, damage: tuple[bool, ...], room: int, *, lost: bool) -> Line:
    state = [("sunk", BAD)] if lost else _damage_spans(damage)
    return (ship_title(name).ljust(room), DIM if lost else TEXT), *state


def _kind(ship: Ship) -> str:
    return ship.name.partition("-")[0]


def fleet_rows(fleet: Sequence[Ship]) -> int:
    """Return the rows that `draw_fleet` would like. It can make do with half."""
    return len(fleet) if len(fleet) <= _MOST_SHIPS_LISTED else len(set(map(_kind, fleet)))


def _kind_lines(view: ShootingView, owner: int, *, aligned: bool) -> list[Line]:
    """A line for each kind of ship, such as "Cruisers ▰▰✕ ░░░"."""
    sunk = view.sunk_by(1 - owner)
    lines: list[Line] = []
    ships = zip(view.fleet, _damage(view, owner), strict=True)
    for kind, group in groupby(ships, key=lambda pair: _kind(pair[0])):
        alike = list(group)
        title = ship_title(kind) + ("s" if aligned and len(alike) > 1 else "")
        afloat = any(ship.name not in sunk for ship, _ in alike)
        line: list[Span] = [(title.ljust(10) if aligned else title, TEXT if afloat else DIM)]
        for ship, damage in alike:
            line.append((" ", TEXT))
            line += [(SUNK * ship.length, BAD)] if ship.name in sunk else _damage_spans(damage)
        lines.append(line)
    return lines


def draw_fleet(canvas: Canvas, area: Region, view: ShootingView, owner: int) -> None:
    """What is afloat: one ship or kind of ship a row, or two where the area is too low for that."""
    count = 1 if area.height >= fleet_rows(view.fleet) else 2
    if len(view.fleet) > _MOST_SHIPS_LISTED:
        lines = _kind_lines(view, owner, aligned=count == 1)
        indent = max(map(line_width, lines[::count])) + 1
    else:
        sunk, damages, lines = view.sunk_by(1 - owner), _damage(view, owner), []
        rooms = [max(len(ship.name) for ship in view.fleet[n::count]) + 1 for n in range(count)]
        indent = rooms[0] + view.fleet[0].length + 2
        for index, (ship, damage) in enumerate(zip(view.fleet, damages, strict=True)):
            lines.append(
                _ship_line(ship.name, damage, rooms[index % count], lost=ship.name in sunk)
            )
    columns = (area, area.shrink((0, 0, 0, indent)))
    for index, line in enumerate(lines):
        row, column = divmod(index, count)
        canvas.line(columns[column], row, line)
