"""The replay of Battleship and Salvo: both fleets, beside a heat map of what the player knew."""

from bisect import bisect_left
from dataclasses import replace

from sshgame.ai import Decision, ShootingReview
from sshgame.games import all_squares
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board import Grid, Scale, Tile, Tiles, grid_size, largest_scale
from sshgame.tui.board.grid import HEADINGS, LABELS, fitted_grid
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import HIT, MISS, SMALL, STANDARD_SCALES
from sshgame.tui.drawing import (
    ACCENT,
    BAD,
    CHOSEN,
    CURSOR,
    DIM,
    GOOD,
    Canvas,
    Line,
    Region,
    centred,
    ink,
)
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.base.game_screens import with_moves
from sshgame.tui.games.shooting.tiles import (
    HEAT_GLYPHS,
    draw_fleet,
    fleet_rows,
    waters_tiles,
    with_heat,
)

_THEIR_FLEET, _OUR_FLEET, _HEAT = range(3)
_PANES = (_HEAT, _THEIR_FLEET, _OUR_FLEET)
"""From left to right."""
_WIDTH_FOR_ALL = 80
_LEGEND_ROWS = 2
_CHART_ROWS = 9
_BEST = "<✶>"


def _width(scale: Scale | None) -> int:
    return grid_size(SIZE, scale)[0] if scale else 2 * SIZE


def _largest_scales(width: int, height: int) -> tuple[Scale, Scale | None]:
    """For the heat map and the fleets. None is slim enough to fit all three in 80 columns."""
    if width < _WIDTH_FOR_ALL:
        scale = largest_scale(SIZE, width - 2, height)
        return scale, scale
    for index, heat in enumerate(STANDARD_SCALES):
        for fleets in STANDARD_SCALES[index : index + 2]:
            if (
                _width(heat) + 2 * _width(fleets) + 6 <= width
                and grid_size(SIZE, heat)[1] <= height
            ):
                return heat, fleets
    return SMALL, None


def _draw_slim_board(canvas: Canvas, area: Region, tiles: Tiles, title: Line) -> None:
    canvas.line(area, 0, title)
    canvas.put(area.x, area.y + 1, " ".join("ABCDEFGHIJ"), DIM)
    for square in all_squares(SIZE):
        tile = tiles.get(square, Tile())
        ((cells, inks),) = sprite(tile._replace(in_last_move=False), SMALL, canvas.shapes)
        latest = "◂" if tile.in_last_move else " "
        x, y = area.x + 2 * square.column, area.y + HEADINGS + square.row
        canvas.stamp(x, y, cells[1] + latest, inks[1] * 2)


class ShootingReplay(GameReplay[ShootingView, ShootingReview]):
    def draw_decision(
        self, canvas: Canvas, view: ShootingView, decision: Decision, *, answered: bool
    ) -> None:
        review = self.study.review
        assert review
        own = tuple(volley for volley in view.events if volley.seat == review.seat)
        grid = fitted_grid(canvas.region, SIZE)
        tiles = self.known_tiles(replace(view, events=own, layouts=(None, None)), grid.scale)
        better = review.better_squares(decision) if answered else ()
        grid.draw(canvas, *with_moves(tiles, review.turns[len(own)].shots, better))

    def pane_count(self, width: int) -> int:
        return len(_PANES) if width < _WIDTH_FOR_ALL else 1

    def step_of(self, turn: int) -> int:
        return bisect_left(self.study.positions, turn, key=self._turns_taken)

    def commentary(self, step: int) -> str:
        view, review = self.study.positions[step], self.study.review
        if not view.events:
            return "Both fleets, as they were set up."
        return review.describe(review.turns[self._turns_taken(view) - 1]) if review else ""

    def _turns_taken(self, view: ShootingView) -> int:
        return sum(volley.seat == self.study.seat for volley in view.events)

    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        view = self.study.positions[step]
        panes = _PANES if self.pane_count(canvas.width) == 1 else [pane]
        heat, fleets = _largest_scales(canvas.width, canvas.height - _LEGEND_ROWS)
        widths = {each: _width(heat if each == _HEAT else fleets) for each in panes}
        gap = min((canvas.width - sum(widths.values())) // len(panes), 4)
        below = fleet_rows(view.fleet) if fleets in (heat, None) else _LEGEND_ROWS
        across = sum(widths.values()) + gap * (len(panes) - 1)
        x, y = centred(canvas.region, across, grid_size(SIZE, heat)[1] + 1 + below).offset
        for each, width in widths.items():
            area = Region(x, y, width, canvas.height - y)
            if each == _HEAT:
                self._draw_heat(canvas, area, view, heat)
            else:
                owner = self.study.seat if each == _OUR_FLEET else 1 - self.study.seat
                self._draw_waters(canvas, area, view, owner, fleets)
            x += width + gap
        top = y + grid_size(SIZE, fleets or SMALL)[1] + fleet_rows(view.fleet) + 2
        review, fits = self.study.review, len(panes) > 1 and top + _CHART_ROWS <= canvas.height
        if review and review.has_findings and fits:
            width = 2 * _width(fleets) + gap
            area = Region(x - gap - width, top, width, _CHART_ROWS)
            self.draw_chart(canvas, area, review, self._turns_taken(view))

    def _draw_waters(
        self, canvas: Canvas, area: Region, view: ShootingView, owner: int, scale: Scale | None
    ) -> None:
        study, tiles = self.study, waters_tiles(view, owner)
        whose = "Your" if owner == study.own_seat else f"{study.name_of(owner)}'s"
        title = [(f"{whose} fleet", GOOD if owner == study.seat else BAD)]
        if scale:
            Grid(area.x, area.y, SIZE, scale).draw(canvas, tiles, title)
            below = _below_board(area, scale, LABELS)
        else:
            _draw_slim_board(canvas, area, tiles, title)
            below = _below_board(area, SMALL, 0)
        if below.height >= fleet_rows(view.fleet):
            draw_fleet(canvas, below, view, owner)

    def _draw_heat(self, canvas: Canvas, area: Region, view: ShootingView, scale: Scale) -> None:
        title = [("Where ships could be", ACCENT), ("" if scale == SMALL else ", in %", DIM)]
        Grid(area.x, area.y, SIZE, scale).draw(canvas, self._heat_tiles(view, scale), title)
        below = _below_board(area, scale, LABELS)
        if self.study.review:
            _draw_legend(canvas, below, scale)
        else:
            canvas.paragraph(below, 0, self.study.why_no_review, DIM)

    def known_tiles(self, view: ShootingView, scale: Scale) -> Tiles:
        """The enemy's waters as the player saw them. `view` has only the player's own shots."""
        known = waters_tiles(view, 1 - self.study.seat)
        return {square: tile._replace(in_last_move=False) for square, tile in known.items()}

    def _heat_tiles(self, view: ShootingView, scale: Scale) -> Tiles:
        """What the player knew before their latest turn, with its shots and the best ones."""
        seat, review = self.study.seat, self.study.review
        own = tuple(volley for volley in view.events if volley.seat == seat)
        tiles = self.known_tiles(replace(view, events=own[:-1], layouts=(None, None)), scale)
        if not (review and review.turns):
            return tiles
        turn = review.turns[max(len(own) - 1, 0)]
        heat = {square: turn.chance(square) for square in all_squares(SIZE) if square not in tiles}
        tiles = with_heat(tiles, heat)
        for square, chance in heat.items():
            if chance and scale != SMALL:
                percent = str(min(round(100 * chance), 99))
                tiles[square] = tiles.get(square, Tile())._replace(text=percent)
        if own:
            tiles |= dict.fromkeys(turn.best, Tile(_BEST, "chosen"))
            for square in turn.shots:
                tiles[square] = Tile(f"[{HIT if square in turn.hit_squares else MISS}]", "cursor")
        return tiles


def _below_board(area: Region, scale: Scale, indent: int) -> Region:
    top = grid_size(SIZE, scale)[1]
    if area.height > top + _LEGEND_ROWS:
        top += 1
    return area.shrink((top, 0, 0, indent))


def _draw_legend(canvas: Canvas, area: Region, scale: Scale) -> None:
    ramp = [(f" {glyph} ", ink("dark", f"heat{n}")) for n, glyph in enumerate(HEAT_GLYPHS) if n]
    canvas.line(area, 0, [("[ ]", CURSOR), (" fired   ", DIM), (_BEST, CHOSEN), (" best", DIM)])
    # Wider squares show their chance in place of a glyph.
    if scale == SMALL:
        canvas.line(area, 1, [("less ", DIM), *ramp, (" likely", DIM)])
