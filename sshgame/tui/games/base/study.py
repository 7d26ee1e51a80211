"""A finished match seen from one side, which the review and the replay share."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Generic, TypeVar

from sshgame.ai import Review, ThinkingFailed
from sshgame.backend.core.errors import Refusal
from sshgame.backend.history.replay import Replay
from sshgame.games import View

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
