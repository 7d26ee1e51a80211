"""A finished match seen from one side, shared by the review and the replay."""

from collections.abc import Awaitable, Callable

from sshgame.ai import Review, ThinkingFailed
from sshgame.backend import Refusal, Replay
from sshgame.games import View
from sshgame.tui.kit import Page

Reviewer = Callable[[int], Awaitable[Review]]
"""Makes the review for a seat."""


class Study:
    def __init__(self, replay: Replay, reviewer: Reviewer, seat: int, own_seat: int | None) -> None:
        self.replay, self.seat, self.own_seat = replay, seat, own_seat
        self.positions: list[View] = replay.positions(seat)
        self.failure = ""
        self._reviewer = reviewer
        self._reviews: dict[int, Review] = {}
        self._asked: set[int] = set()

    @property
    def review(self) -> Review | None:
        """None until it has been made."""
        return self._reviews.get(self.seat)

    @property
    def title(self) -> str:
        return " v ".join(self.replay.players[seat].label for seat in (self.seat, 1 - self.seat))

    @property
    def result(self) -> str:
        names = [player.name for player in self.replay.players]
        return self.replay.config.game.describe_outcome(self.replay.outcome, names, self.own_seat)

    def name_of(self, seat: int) -> str:
        return "You" if seat == self.own_seat else self.replay.players[seat].name

    def change_sides(self, page: Page) -> None:
        self.seat = 1 - self.seat
        self.ask_for_review(page)

    def ask_for_review(self, page: Page) -> None:
        async def make(seat: int) -> None:
            try:
                self._reviews[seat] = await self._reviewer(seat)
            except (Refusal, ThinkingFailed):
                self.failure = "The review could not be made just now."
                self._asked.remove(seat)

        if self.seat not in self._asked:
            self.failure = ""
            self._asked.add(self.seat)
            page.act(make(self.seat))
