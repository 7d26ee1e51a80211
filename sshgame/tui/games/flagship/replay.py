"""Flagship's replay: the board with every value shown, the forces, and their balance."""

from sshgame.ai import FlagshipReview
from sshgame.games.flagship.board import RANKS, SIZE
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.board import Grid, grid_size, largest_scale
from sshgame.tui.board.tile import SILHOUETTE_SCALES
from sshgame.tui.drawing import STRONG, Canvas, Line, Region, centred
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.flagship.tiles import FORCES_WIDTH, SIDE_INKS, draw_forces, flagship_tiles
from sshgame.tui.widgets.charts import draw_balance

_WIDTH_FOR_PANELS = 72
_NARROWEST_PANELS, _WIDEST_PANELS = FORCES_WIDTH, 56
_FORCES_ROWS = len(RANKS) + 2
_BALANCE_ROWS = 5
_LOSSES_ROWS = 2


class FlagshipReplay(GameReplay[FlagshipView, FlagshipReview]):
    def commentary(self, step: int) -> str:
        study = self.study
        # The review's sentences say "your".
        if study.review and study.seat == study.own_seat:
            for attack in study.review.turning_attacks:
                if attack.turn == step:
                    return attack.describe()
        if not (events := study.positions[step].events):
            return "Both fleets, as they were set up."
        move = events[-1]
        told = f"{study.name_of(move.seat)} moved {move.start} to {move.end}"
        if fight := move.attack:
            told += f" and attacked {fight.target}: {fight.attacker} against {fight.defender}"
        return f"{told}."

    def draw_chart(self, canvas: Canvas, review: FlagshipReview) -> None:
        title = [
            ("Forces  ", STRONG),
            (f"▴ {self.study.name_of(review.seat)}  ", SIDE_INKS[review.seat]),
            (f"▾ {self.study.name_of(1 - review.seat)}", SIDE_INKS[1 - review.seat]),
        ]
        marks = [attack.turn for attack in review.turning_attacks]
        self._draw_balance(canvas, canvas.region, title, review, marks)

    def _draw_balance(
        self, canvas: Canvas, area: Region, title: Line, review: FlagshipReview, marks: list[int]
    ) -> None:
        inks = SIDE_INKS[review.seat], SIDE_INKS[1 - review.seat]
        draw_balance(canvas, canvas.box(area, title, "panel"), review.balance, marks, *inks)

    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        # This board has no title, so that row may lie outside the canvas.
        area = canvas.region.grow((1, 0, 0, 0))
        if canvas.width < _WIDTH_FOR_PANELS:
            self._draw_with_losses_below(canvas, area, step)
        else:
            self._draw_with_panels_beside(canvas, area, step)

    def _draw_board(self, canvas: Canvas, grid: Grid, step: int) -> None:
        grid.draw(canvas, flagship_tiles(self.study.positions[step], self.study.seat))

    def _draw_with_losses_below(self, canvas: Canvas, area: Region, step: int) -> None:
        seat = self.study.seat
        scale = largest_scale(SIZE, area.width, area.height - _LOSSES_ROWS, SILHOUETTE_SCALES)
        width, height = grid_size(SIZE, scale)
        area = centred(area, width, height + 1 + _LOSSES_ROWS)
        self._draw_board(canvas, Grid(area.x, area.y, SIZE, scale, flipped=seat == 0), step)
        _, losses = area.split_horizontal(-_LOSSES_ROWS)
        draw_forces(canvas, losses, self.study.positions[step], seat)

    def _draw_with_panels_beside(self, canvas: Canvas, area: Region, step: int) -> None:
        seat, review = self.study.seat, self.study.review
        room = area.width - _NARROWEST_PANELS - 2
        scale = largest_scale(SIZE, room, area.height, SILHOUETTE_SCALES)
        width, height = grid_size(SIZE, scale)
        beside = max(min(area.width - width - 4, _WIDEST_PANELS), _NARROWEST_PANELS)
        area = centred(area, width + 3 + beside, max(height, _FORCES_ROWS + _BALANCE_ROWS + 3))
        self._draw_board(canvas, Grid(area.x, area.y, SIZE, scale, flipped=seat == 0), step)
        panels = Region(area.right - beside, area.y + 1, beside, area.height - 1)
        forces, chart = panels.split_horizontal(_FORCES_ROWS)
        draw_forces(canvas, forces, self.study.positions[step], seat)
        if review and chart.height >= _BALANCE_ROWS:
            title = [(f"Balance {review.balance[step]:+}", STRONG)]
            self._draw_balance(canvas, chart, title, review, [step])
