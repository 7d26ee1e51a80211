"""The boards of a replay: both set-ups, with the review's findings beside them."""

from dataclasses import replace

from sshgame.ai import FlagshipReview, ShootingReview
from sshgame.games import View
from sshgame.games.flagship import board as flagship_board
from sshgame.games.flagship.rules import FlagshipView
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView
from sshgame.games.squares import all_squares
from sshgame.tui.boards import (
    FLAT,
    LARGE,
    MEDIUM,
    SMALL,
    Grid,
    Scale,
    Tile,
    Tiles,
    draw_fleet,
    draw_forces,
    flagship_tiles,
    grid_size,
    largest_scale,
    waters_tiles,
    with_heat,
)
from sshgame.tui.boards.grid import HEADINGS, LABELS
from sshgame.tui.boards.sprites import HIT, MISS, sprite
from sshgame.tui.kit import ACCENT, BAD, DIM, GOOD, STRONG, Canvas, Line, Region, centred, ink
from sshgame.tui.pages.charts import draw_balance
from sshgame.tui.pages.parts import WIDE, rows_of
from sshgame.tui.pages.study import Study

PANES = 3
"""The heat map and the two fleets."""
_BEST = "<✶>"
_SLIM = 2 * SIZE
_FORCES = 36


def turn_shown(view: View, seat: int) -> int:
    """The number of the seat's latest turn, or 0."""
    return sum(event.seat == seat for event in view.events)


def _heat_tiles(study: Study, view: ShootingView, scale: Scale) -> Tiles:
    """What the player knew before their latest shot, with that shot and the best one."""
    review, number = study.review, turn_shown(view, study.seat)
    own = tuple(volley for volley in view.events if volley.seat == study.seat)
    known = waters_tiles(replace(view, events=own[:-1], layouts=(None, None)), 1 - study.seat)
    tiles = {square: tile._replace(frame="") for square, tile in known.items()}
    if not (isinstance(review, ShootingReview) and review.turns):
        return tiles
    turn = review.turns[max(number - 1, 0)]
    heat = {at: turn.chance(at) for at in all_squares(SIZE) if at not in tiles}
    tiles = with_heat(tiles, heat)
    if scale != SMALL:
        percent = {at: f"{min(round(100 * chance), 99)}" for at, chance in heat.items() if chance}
        tiles |= {at: tiles[at]._replace(text=text) for at, text in percent.items()}
    for square in turn.best if number else ():
        tiles[square] = Tile(_BEST, "chosen")
    for square in turn.shots if number else ():
        tiles[square] = Tile(f"[{HIT if square in turn.hit_squares else MISS}]", "cursor")
    return tiles


def _draw_slim(canvas: Canvas, x: int, y: int, tiles: Tiles, title: Line) -> None:
    """Two columns a square, to fit three boards in 80. The rows share the heat map's labels."""
    canvas.line(Region(x, y, _SLIM, 1), 0, title)
    canvas.put(x, y + 1, " ".join("ABCDEFGHIJ"), DIM)
    for square in all_squares(SIZE):
        tile = tiles.get(square, Tile())
        ((cells, inks),) = sprite(tile._replace(frame=""), SMALL, canvas.look.shapes, True)
        latest = "◂" if tile.frame else " "
        canvas.stamp(
            x + 2 * square.column, y + HEADINGS + square.row, cells[1] + latest, inks[1] * 2
        )


def _draw_legend(canvas: Canvas, area: Region, study: Study) -> None:
    if study.review is None:
        canvas.paragraph(area, 0, study.failure or "Studying the match…", DIM)
        return
    ramp = with_heat({}, dict(zip(all_squares(SIZE), range(6), strict=False)))
    x = canvas.line(area, 0, "less ", DIM)
    for tile in ramp.values():
        ((cells, inks),) = sprite(tile, SMALL, canvas.look.shapes, True)
        canvas.stamp(x, area.y, cells, inks)
        x += len(cells)
    canvas.put(x, area.y, " likely", DIM)
    shot, best = ink("dark", "cursor", bold=True), ink("dark", "chosen", bold=True)
    canvas.line(area, 1, [("[ ]", shot), (" fired   ", DIM), (_BEST, best), (" best", DIM)])


def draw_gunnery(canvas: Canvas, area: Region, study: Study, step: int, pane: int) -> None:
    view = study.positions[step]
    assert isinstance(view, ShootingView)
    abreast = area.width >= 80
    scale = largest_scale(SIZE, area.width // (3 if abreast else 1) - 2, area.height - 2)
    width, height = grid_size(SIZE, scale)
    slim = abreast and area.width < 3 * (width + 2)
    widths = [width, *[_SLIM if slim else width] * 2] if abreast else [width]
    gap = min((area.width - sum(widths)) // len(widths), 4)
    area = centred(area, sum(widths) + gap * (len(widths) - 1), height + len(view.fleet) + 1)
    x, top = area.x, height + (area.height > height + 2)
    for index, across in zip(range(PANES) if abreast else [pane], widths, strict=True):
        indent = 0 if across == _SLIM else LABELS
        below = Region(x + indent, area.y + top, across - indent, area.height - top)
        if index == 0:
            title = [("Where ships could be", ACCENT), (", in %" * (scale != SMALL), DIM)]
            Grid(x, area.y, SIZE, scale).draw(canvas, _heat_tiles(study, view, scale), title)
            _draw_legend(canvas, below, study)
        else:
            owner = study.seat if index == 2 else 1 - study.seat
            whose = "Your" if owner == study.own_seat else f"{study.name_of(owner)}'s"
            title = [(f"{whose} fleet", GOOD if index == 2 else BAD)]
            if slim:
                _draw_slim(canvas, x, area.y, waters_tiles(view, owner), title)
            else:
                Grid(x, area.y, SIZE, scale).draw(canvas, waters_tiles(view, owner), title)
            if below.height >= len(view.fleet):
                draw_fleet(canvas, below, view, owner)
        x += across + gap


def draw_flagship(canvas: Canvas, area: Region, study: Study, step: int) -> None:
    view, size, wide = study.positions[step], flagship_board.SIZE, area.width >= WIDE
    assert isinstance(view, FlagshipView)
    # This board has no title, so that row may lie outside the area.
    area = area.grow((1, 0, 0, 0))
    room = (area.width - _FORCES - 2, area.height) if wide else (area.width, area.height - 2)
    scale = largest_scale(size, *room, (LARGE, MEDIUM, FLAT))
    width, height = grid_size(size, scale)
    beside = min(area.width - width - 5, 56) if wide else 0
    area = centred(area, width + beside + 3 * wide, max(height, 19) if wide else height + 3)
    grid = Grid(area.x, area.y, size, scale, flipped=study.seat == 0)
    grid.draw(canvas, flagship_tiles(view, study.seat))
    if not wide:
        draw_forces(canvas, rows_of(area, area.height - 2), view, study.seat)
        return
    panel = Region(area.right - beside, area.y + 1, beside, area.height - 1)
    draw_forces(canvas, canvas.box(rows_of(panel, 0, 11), "", "panel"), view, study.seat, "panel")
    if isinstance(review := study.review, FlagshipReview) and panel.height >= 16:
        lead = review.balance[step]
        title = [("Balance ", STRONG), (f"{lead:+}", GOOD if lead >= 0 else BAD)]
        draw_balance(canvas, canvas.box(rows_of(panel, 11), title, "panel"), review.balance, [step])
