"""What a game supplies to the replay and review screens."""

from abc import ABC, abstractmethod
from typing import Generic

from sshgame.tui.drawing import BAD, GOOD, STRONG, Canvas
from sshgame.tui.games.base.study import ReviewT, Study, ViewT
from sshgame.tui.widgets.charts import draw_race


class GameReplay(ABC, Generic[ViewT, ReviewT]):
    """A game writes `draw_position` and `commentary`. The rest serves any game as it is.

    A step is an index into `study.positions`.
    """

    def __init__(self, study: Study[ViewT, ReviewT]) -> None:
        self.study = study

    @abstractmethod
    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        """Draw the boards from `study.seat`'s side, on a canvas of at least 40 by 14."""

    @abstractmethod
    def commentary(self, step: int) -> str:
        """Return a sentence or two on the move that led to this step."""

    def pane_count(self, width: int) -> int:
        """Return into how many panes the boards are split at this width. Tab shows the next."""
        return 1

    def step_of(self, turn: int) -> int:
        """Return the step that shows a `KeyMoment`'s turn."""
        return turn

    def chart_top(self, review: ReviewT) -> int:
        """Return the value at the top of the chart's scale."""
        return max(max(values) for values in review.progress().by_seat)

    def draw_chart(self, canvas: Canvas, review: ReviewT) -> None:
        """Draw how each side stood, turn by turn, in a box that fills the canvas."""
        label, by_seat = review.progress()
        seat, other = review.seat, 1 - review.seat
        title = [
            (f"{label}  ", STRONG),
            (f"█ {self.study.name_of(seat)}  ", GOOD),
            (f"─ {self.study.name_of(other)}", BAD),
        ]
        inside = canvas.box(canvas.region, title, "panel")
        marks = [moment.turn for moment in review.key_moments()]
        top = max(self.chart_top(review), 1)
        draw_race(canvas, inside, by_seat[seat], by_seat[other], top, marks)
