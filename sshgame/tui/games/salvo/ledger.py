"""The ledger, as it is kept on paper: a box for each square of a ship, with a hit's round."""

from collections.abc import Callable
from functools import partial
from math import ceil

from sshgame.games.shooting.fleets import Fleet, Ship
from sshgame.tui.board.tile import AFLOAT, SUNK
from sshgame.tui.drawing import ACCENT, BAD, CHOSEN, DIM, TEXT, Canvas, Region, Span
from sshgame.tui.games.salvo.worksheet import Worksheet
from sshgame.tui.games.shooting.tiles import ship_letter

Part = tuple[Span, int]
"""Some text, and the round that a click on it lights. With 0, the click lights its ship."""


def draw_ledger(
    canvas: Canvas, area: Region, sheet: Worksheet, changed: Callable[[], object]
) -> None:
    """Three rows of 38 columns hold any fleet. A click lights something, and calls `changed`."""
    fleet = sheet.known.fleet
    if area.height > len(fleet):
        keys = [("  , .", ACCENT), (" light one", DIM)] if sheet.known.reports else []
        canvas.line(area, 0, [(" Rounds that hit", DIM), *keys])
        area = area.shrink((1, 0, 0, 0))
    for x, y, ship, parts in _lay_out(sheet, area):
        for (text, ink), number in parts:
            spot = Region(x, y, len(text), 1).intersection(area)
            canvas.line(spot, 0, text, ink)
            canvas.hotspot(spot, partial(_click, sheet, ship.name, number, changed))
            x += len(text)


def _lay_out(sheet: Worksheet, area: Region) -> list[tuple[int, int, Ship, list[Part]]]:
    """In as few columns as the height allows, with as much as there is room for."""
    fleet = sheet.known.fleet
    rows = ceil(len(fleet) / ceil(len(fleet) / max(area.height, 1)))
    columns = [fleet[first : first + rows] for first in range(0, len(fleet), rows)]
    gap = 2 if len(columns) == 2 else 0
    for named, tallied in ((True, True), (True, False), (False, False)):
        placed, x = [], area.x
        for ships in columns:
            entries = _column(sheet, ships, named=named, tallied=tallied)
            placed += [(x, area.y + n, ships[n], entry) for n, entry in enumerate(entries)]
            x += max(map(_width, entries)) + gap
        if x - gap <= area.right:
            break
    return placed


def _width(parts: list[Part]) -> int:
    return sum(len(text) for (text, _), _ in parts)


def _column(sheet: Worksheet, ships: Fleet, *, named: bool, tallied: bool) -> list[list[Part]]:
    room = max(len(ship.name) for ship in ships)
    entries = []
    for ship in ships:
        lit, sunk = ship.name == sheet.ship, ship.name in sheet.known.sunk
        label = f"{'▸' if lit else ' '}{ship_letter(ship.name)}"
        if named:
            label += f" {ship.name.capitalize():{room}}"
        entry: list[Part] = [((label, CHOSEN if lit else DIM if sunk else TEXT), 0)]
        if sunk and not (tallied or lit):
            entry.append(((" sunk" if named else f" {SUNK}", BAD), 0))
        else:
            entry += _boxes(sheet, ship)
        entries.append(entry)
    if tallied:
        widest = max(map(_width, entries))
        for ship, entry in zip(ships, entries, strict=True):
            text, ink = sheet.tally(ship.name)
            entry.append(((" " * (widest - _width(entry) + 2) + text, ink), 0))
    return entries


def _boxes(sheet: Worksheet, ship: Ship) -> list[Part]:
    rounds = sheet.known.rounds_that_hit(ship.name)
    boxes = [((f"▸{n}", CHOSEN) if n == sheet.round else (f" {n}", ACCENT), n) for n in rounds]
    left = ship.length - len(rounds)
    return [*boxes, ((f" {AFLOAT * left}" if left else "", TEXT), 0)]


def _click(
    sheet: Worksheet, ship: str, number: int, changed: Callable[[], object], _x: int, _y: int
) -> None:
    if number:
        sheet.light_round(number)
    else:
        sheet.light_ship(ship)
    changed()
