"""All that a game gives the full screen, and its part in the replay and the review."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from sshgame.ai import Decision
from sshgame.games import Square
from sshgame.tui.board import Tile, Tiles
from sshgame.tui.board.tile import AIM
from sshgame.tui.drawing import BAD, CHOSEN, CURSOR, DIM, GOOD, STRONG, Canvas, Ink, Line
from sshgame.tui.games.base.panel import GamePanel, PanelOwner
from sshgame.tui.games.base.study import ReviewT, Study, ViewT
from sshgame.tui.widgets.charts import draw_race


def with_moves(
    tiles: Tiles, played: Sequence[Square], better: Sequence[Square]
) -> tuple[Tiles, Line]:
    """Return a decision's tiles with the two moves marked, and a key to the marks."""
    tiles, key = dict(tiles), [("[ ]", CURSOR), (" yours   ", DIM)]
    for square in better:
        tiles[square] = tiles.get(square, Tile(AIM))._replace(ground="chosen")
    for square in played:
        tiles[square] = tiles.get(square, Tile())._replace(frame="cursor")
    return tiles, [*key, (f" {AIM} ", CHOSEN), (" better", DIM)] if better else key


class GameReplay(ABC, Generic[ViewT, ReviewT]):
    """A game writes `draw_position` and `commentary`. The rest serves any game as it is.

    A step is an index into `study.positions`.
    """

    decision_size = (0, 0)
    """The columns and rows that `draw_decision` needs."""

    def __init__(self, study: Study[ViewT, ReviewT]) -> None:
        self.study = study

    @abstractmethod
    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        """Draw the boards from `study.seat`'s side, on a canvas of at least 40 by 14."""

    @abstractmethod
    def commentary(self, step: int) -> str:
        """Return a sentence or two on the move that led to this step."""

    def draw_decision(
        self, canvas: Canvas, view: ViewT, decision: Decision, *, answered: bool
    ) -> None:
        """Draw what the player knew, their move, and once it is answered the better one."""
        return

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


@dataclass(frozen=True, kw_only=True)
class GameScreens:
    """Raises TypeError if a panel or the replay leaves an abstract method unwritten."""

    setup_panel: Callable[[PanelOwner], GamePanel[Any]]
    play_panel: Callable[[PanelOwner], GamePanel[Any]]
    log_line: Callable[[Any, int], Line]
    """From one of the game's events, and the viewer's side, a few words for the list of moves."""
    replay: Callable[[Study[Any, Any]], GameReplay[Any, Any]]
    side_inks: tuple[Ink, Ink] | None = None
    """By seat, for a game whose sides have colours. Otherwise the viewer's side is GOOD."""

    def side_ink(self, seat: int, near: int) -> Ink:
        return self.side_inks[seat] if self.side_inks else GOOD if seat == near else BAD

    def __post_init__(self) -> None:
        # A widget has a metaclass of its own and cannot be an ABC, so Python does not check this.
        for part in (self.setup_panel, self.play_panel, self.replay):
            if inspect.isclass(part):
                members = inspect.getmembers_static(part, _is_abstract)
                if missing := [name for name, _ in members]:
                    raise TypeError(f"{part.__name__} lacks {', '.join(missing)}.")


def _is_abstract(member: object) -> bool:
    return getattr(member, "__isabstractmethod__", False)
