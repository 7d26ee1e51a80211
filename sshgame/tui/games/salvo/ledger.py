"""The ledger, as it is kept on paper: a box for each square of a ship, with a hit's round."""

from collections.abc import Callable
from functools import partial
from math import ceil

from sshgame.games.shooting.fleets import Fleet, Ship
from sshgame.tui.board.tile import AFLOAT
from sshgame.tui.drawing import ACCENT, BAD, CHOSEN, DIM, LINE, TEXT, Canvas, Region, Span
from sshgame.tui.games.salvo.worksheet import Worksheet
from sshgame.tui.games.shooting.tiles import ship_letter

Part = tuple[Span, int]
"""Some text, and the round that a click on it lights. With 0, the click lights its ship."""
_TALLY_WIDTH = len(" sunk")


def draw_ledger(
    canvas: Canvas, area: Region, sheet: Worksheet, changed: Callable[[], object]
) -> None:
    """Three rows of 38 columns hold any fleet. A click lights something, and calls `changed`."""

    def light(ship: str, number: int, *_: int) -> None:
        if number:
            sheet.light_round(number)
        else:
            sheet.light_ship(ship)
        changed()

    if area.height > len(sheet.known.fleet):
        canvas.line(area, 0, " Rounds that hit", DIM)
        area = area.shrink((1, 0, 0, 0))
    for x, y, ship, parts in _lay_out(sheet, area):
        for (text, ink), number in parts:
            spot = Region(x, y, len(text), 1).intersection(area)
            canvas.line(spot, 0, text, ink)
            canvas.hotspot(spot, partial(light, ship.name, number))
            x += len(text)


def _lay_out(sheet: Worksheet, area: Region) -> list[tuple[int, int, Ship, list[Part]]]:
    """In as few columns as the height allows, with as much as there is room for.

    The tallies need room beside the fullest rows that could come, so that they never come and go.
    """
    fleet = sheet.known.fleet
    rows = ceil(len(fleet) / ceil(len(fleet) / max(area.height, 1)))
    columns = [fleet[first : first + rows] for first in range(0, len(fleet), rows)]
    for named, tallied in ((True, True), (True, False), (False, False)):
        rooms = [_rooms(sheet, ships, named=named, tallied=tallied) for ships in columns]
        if sum(map(sum, rooms)) <= area.width:
            break
    spare = max(area.width - sum(map(sum, rooms)), 0)
    gutter = min(spare // max(len(columns) - 1, 1), 3) * (len(columns) > 1)
    spare = min((spare - gutter * (len(columns) - 1)) // len(columns), 3)
    placed, x = [], area.x
    for ships, (label, boxes, tally) in zip(columns, rooms, strict=True):
        width = label + boxes + tally + spare
        for y, ship in enumerate(ships, area.y):
            parts = [_label(sheet, ship, label), *_boxes(sheet, ship, tallied=bool(tally))]
            # A row that is not full has room for the tally's word too.
            (text, ink), room = sheet.tally(ship.name), width - _width(parts)
            text = text if len(text) < room else text.split()[0]
            parts.append((((text if tally else "").rjust(room), ink), 0))
            if gutter > 1 and ships is not columns[-1]:
                parts.append((("│".rjust(gutter), LINE), 0))
            placed.append((x, y, ship, parts))
        x += width + gutter
    return placed


def _rooms(sheet: Worksheet, ships: Fleet, *, named: bool, tallied: bool) -> tuple[int, int, int]:
    """The columns for the label, the boxes and the tally."""
    label = 1 + max(len(ship.name) for ship in ships) if named else 2
    if tallied:
        return label, 3 * max(ship.length for ship in ships), _TALLY_WIDTH
    return label, max(_width(_boxes(sheet, ship, tallied=False)) for ship in ships), 0


def _width(parts: list[Part]) -> int:
    return sum(len(text) for (text, _), _ in parts)


def _label(sheet: Worksheet, ship: Ship, width: int) -> Part:
    lit, sunk = ship.name == sheet.ship, ship.name in sheet.known.sunk
    name = ship.name.capitalize() if width > 2 else ship_letter(ship.name)
    ink = CHOSEN if lit else DIM if sunk else TEXT
    return (f"{'▸' if lit else ' '}{name}".ljust(width), ink), 0


def _boxes(sheet: Worksheet, ship: Ship, *, tallied: bool) -> list[Part]:
    """With no tally to say that a ship has sunk, that word takes their place until it is lit."""
    if ship.name in sheet.known.sunk and not (tallied or ship.name == sheet.ship):
        return [((" sunk", BAD), 0)]
    rounds = sheet.known.rounds_that_hit(ship.name)
    boxes = [((f"▸{n}", CHOSEN) if n == sheet.round else (f" {n}", ACCENT), n) for n in rounds]
    left = ship.length - len(rounds)
    return [*boxes, ((f" {AFLOAT * left}" if left else "", TEXT), 0)]
