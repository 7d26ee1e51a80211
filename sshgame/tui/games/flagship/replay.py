"""Flagship's replay: the board with every value shown, the forces, and their balance."""

from sshgame.ai import Decision, FlagshipReview
from sshgame.games.flagship.board import RANKS, SIZE
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.board.grid import fitted_grid
from sshgame.tui.board.tile import SILHOUETTE_SCALES
from sshgame.tui.drawing import STRONG, Canvas, Region
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.base.game_screens import with_moves
from sshgame.tui.games.flagship.board_panel import lay_out
from sshgame.tui.games.flagship.duel import describe_move
from sshgame.tui.games.flagship.tiles import SIDE_INKS, draw_forces, flagship_tiles
from sshgame.tui.widgets.charts import draw_balance

_BALANCE_ROWS = 5


class FlagshipReplay(GameReplay[FlagshipView, FlagshipReview]):
    DECISION_ROWS = 18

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
        grid = fitted_grid(canvas.region, SIZE, SILHOUETTE_SCALES, flipped=seat == 0)
        grid.draw(canvas, tiles, key)

    def commentary(self, step: int) -> str:
        study = self.study
        # The review's sentences say "your".
        if study.review and study.seat == study.own_seat:
            for attack in study.review.turning_attacks:
                if attack.turn == step:
                    return attack.describe()
        if not (events := study.positions[step].events):
            return "Both fleets, as they were set up."
        told = describe_move(events[-1], study.name_of(events[-1].seat))
        return "".join(text for text, _ in told)

    def draw_chart(
        self, canvas: Canvas, area: Region, review: FlagshipReview, turn: int | None = None
    ) -> None:
        """It points at `turn`, or else at the turning attacks."""
        inks = SIDE_INKS[review.seat], SIDE_INKS[1 - review.seat]
        title = [
            ("Forces  ", STRONG),
            (f"▴ {self.study.name_of(review.seat)}  ", inks[0]),
            (f"▾ {self.study.name_of(1 - review.seat)}", inks[1]),
        ]
        marks = [attack.turn for attack in review.turning_attacks]
        if turn is not None:
            title, marks = [(f"Balance {review.balance[turn]:+}", STRONG)], [turn]
        draw_balance(canvas, canvas.box(area, title, "panel"), review.balance, marks, *inks)

    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        seat, review, view = self.study.seat, self.study.review, self.study.positions[step]
        grid, rest = lay_out(canvas.region, flipped=seat == 0)
        grid.draw(canvas, flagship_tiles(view, seat))
        draw_forces(canvas, rest, view, seat)
        top, width = rest.y + len(RANKS) + 2, min(canvas.width - rest.x - 1, 2 * rest.width)
        chart = Region(rest.x, top, width, min(rest.bottom - top, 3 * _BALANCE_ROWS))
        if review and chart.height >= _BALANCE_ROWS:
            self.draw_chart(canvas, chart, review, step)
