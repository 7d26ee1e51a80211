"""All that a game gives the full screen, and its part in the replay and the review."""

import asyncio
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sshgame.ai import Decision, Review, ThinkingFailed
from sshgame.backend.core.errors import Refusal
from sshgame.backend.history.replay import Replay
from sshgame.games import Square, View
from sshgame.tui.board import Tile, Tiles
from sshgame.tui.board.tile import AIM
from sshgame.tui.drawing import BAD, CHOSEN, CURSOR, DIM, GOOD, STRONG, Canvas, Ink, Line, Region
from sshgame.tui.games.base.panel import GamePanel, PanelOwner
from sshgame.tui.widgets.charts import draw_race

ViewT = TypeVar("ViewT", bound=View)
ReviewT = TypeVar("ReviewT", bound=Review)


class Study(Generic[ViewT, ReviewT]):
    def __init__(
        self,
        replay: Replay,
        reviewer: Callable[[int], Coroutine[Any, Any, ReviewT]],
        seat: int,
        own_seat: int | None,
    ) -> None:
        """On a server, `replay` comes from `History.play_through`.

        `reviewer` makes the review for a seat. `own_seat` is the viewer's, if they played.
        """
        self.replay = replay
        self.seat = seat
        """The side that the match is seen from."""
        self.own_seat = own_seat
        self.positions: Sequence[ViewT] = replay.positions(seat)  # type: ignore[assignment]
        """After set-up, which is step 0, and after each turn. Nothing in them is hidden."""
        self._reviewer = reviewer
        self._reviews: dict[int, ReviewT] = {}
        self._jobs: dict[int, asyncio.Task[None]] = {}
        self._failed: set[int] = set()

    @property
    def review(self) -> ReviewT | None:
        """This side's review, or None until it has been made."""
        return self._reviews.get(self.seat)

    @property
    def why_no_review(self) -> str:
        if self.seat in self._failed:
            return "The review could not be made just now."
        return "Studying the match…"

    @property
    def title(self) -> str:
        return " v ".join(self.replay.players[seat].label for seat in (self.seat, 1 - self.seat))

    @property
    def result(self) -> str:
        names = [player.name for player in self.replay.players]
        return self.replay.config.game.describe_outcome(self.replay.outcome, names, self.own_seat)

    def name_of(self, seat: int) -> str:
        """Return the player's name, or "You"."""
        return "You" if seat == self.own_seat else self.replay.players[seat].name

    def change_sides(self) -> None:
        self.seat = 1 - self.seat

    def start_review(self) -> asyncio.Task[None]:
        """Return the task that makes this side's review. Only one that failed is begun again."""
        if self.seat in self._failed or self.seat not in self._jobs:
            self._failed.discard(self.seat)
            self._jobs[self.seat] = asyncio.create_task(self._make_review(self.seat))
        return self._jobs[self.seat]

    async def _make_review(self, seat: int) -> None:
        try:
            self._reviews[seat] = await self._reviewer(seat)
        except (Refusal, ThinkingFailed):
            self._failed.add(seat)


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

    DECISION_ROWS = 23
    """With this many rows for it, a decision's board gets a column of its own."""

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

    def draw_chart(
        self, canvas: Canvas, area: Region, review: ReviewT, turn: int | None = None
    ) -> None:
        """Draw how each side stood, in a box that fills the area. A replay stops at `turn`."""
        label, by_seat = review.progress()
        seat, other = review.seat, 1 - review.seat
        title = [
            (f"{label}  ", STRONG),
            (f"█ {self.study.name_of(seat)}  ", GOOD),
            (f"─ {self.study.name_of(other)}", BAD),
        ]
        inside = canvas.box(area, title, "panel")
        end = None if turn is None else turn + 1
        marks = [] if end else [moment.turn for moment in review.key_moments()]
        top = max(*by_seat[seat], *by_seat[other], 1)
        draw_race(canvas, inside, by_seat[seat][:end], by_seat[other][:end], top, marks)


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
