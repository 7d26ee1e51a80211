"""The table of each round's hits by ship."""

from collections.abc import Callable, Sequence
from functools import partial

from sshgame.games.salvo.rules import Report
from sshgame.games.shooting.fleets import Fleet
from sshgame.tui.board.tile import MISS, SUNK
from sshgame.tui.drawing import ACCENT, BAD, CHOSEN, DIM, TEXT, Canvas, Region
from sshgame.tui.games.shooting.tiles import ship_title

_LABEL_WIDTH, _ROUND_WIDTH = 15, 3


def draw_ledger(
    canvas: Canvas,
    area: Region,
    fleet: Fleet,
    reports: Sequence[Report],
    lit: int,
    light: Callable[[int], object],
) -> None:
    """`lit` is a round to pick out, or 0. A click on a round calls `light` with its number."""
    room = (area.width - _LABEL_WIDTH) // _ROUND_WIDTH
    first = max(min(len(reports) - room, (lit or len(reports)) - 1), 0)
    sunk = {name for report in reports for name in report.sunk}
    canvas.fill(Region(area.x, area.y, area.width, len(fleet) + 1), "panel")
    canvas.line(area, 0, f"{'Hits by round':14}{'◂' if first else ''}", DIM, on="panel")
    for row, ship in enumerate(fleet, 1):
        hits = sum(report.hits.get(ship.name, 0) for report in reports)
        tally = (SUNK * 3, BAD) if ship.name in sunk else (f"{hits}/{ship.length}", DIM)
        canvas.line(area, row, [(f"{ship_title(ship.name):12}", TEXT), tally], on="panel")
    for index, report in enumerate(reports[first : first + room]):
        x = area.x + _LABEL_WIDTH + _ROUND_WIDTH * index
        column = Region(x, area.y, _ROUND_WIDTH, min(area.height, len(fleet) + 1))
        _draw_round(canvas, column, fleet, report, lit=report.round == lit)
        canvas.hotspot(column, partial(_click, light, report.round))


def _click(light: Callable[[int], object], number: int, _x: int, _y: int) -> None:
    light(number)


def _draw_round(canvas: Canvas, column: Region, fleet: Fleet, report: Report, *, lit: bool) -> None:
    cells = [(f"▸{report.round}" if lit else str(report.round), DIM)]
    for ship in fleet:
        hits = report.hits.get(ship.name, 0)
        cells.append((str(hits), ACCENT) if hits else (MISS, DIM))
    for row, (text, ink) in enumerate(cells):
        canvas.line(column, row, text.rjust(_ROUND_WIDTH), CHOSEN if lit else ink.on("panel"))
