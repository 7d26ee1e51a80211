"""Flagship's replay: the board with every value shown, the forces, and their balance."""

from sshgame.ai import Decision, FlagshipReview
from sshgame.games.flagship.board import RANKS, SIZE
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.board import Grid, grid_size
from sshgame.tui.board.tile import FLAT
from sshgame.tui.drawing import STRONG, Canvas, Line, Region
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.base.game_screens import with_moves
from sshgame.tui.games.flagship.board_panel import lay_out
from sshgame.tui.games.flagship.tiles import SIDE_INKS, draw_forces, flagship_tiles
from sshgame.tui.widgets.charts import draw_balance

_BALANCE_ROWS = 5


class FlagshipReplay(GameReplay[FlagshipView, FlagshipReview]):
    decision_size = grid_size(SIZE, FLAT)

    def draw_decision(
        self, canvas: Canvas, view: FlagshipView, decision: Decision, *, answered: bool
    ) -> None:
        review, seat = self.study.review, self.study.seat
        assert review
        played, better = (
            [at for at in (move.start, move.end, move.target) if at]
            for move in map(review.move, (decision.played, decision.better))
        )
        tiles, key = with_moves(flagship_tiles(view, seat), played, better if answered else ())
        Grid(0, 0, SIZE, FLAT, flipped=seat == 0).draw(canvas, tiles, key)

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
        seat, review, view = self.study.seat, self.study.review, self.study.positions[step]
        grid, rest = lay_out(canvas.region, flipped=seat == 0)
        grid.draw(canvas, flagship_tiles(view, seat))
        draw_forces(canvas, rest, view, seat)
        chart = rest.shrink((len(RANKS) + 2, 0, 0, 0)).crop_size((rest.width, 3 * _BALANCE_ROWS))
        if review and chart.height >= _BALANCE_ROWS:
            title = [(f"Balance {review.balance[step]:+}", STRONG)]
            self._draw_balance(canvas, chart, title, review, [step])
