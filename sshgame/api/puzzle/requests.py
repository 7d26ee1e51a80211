"""What a client sends about the daily puzzle."""

from sshgame.api.requests import BaseRequest


class OnDay(BaseRequest, frozen=True, kw_only=True):
    date: str | None = None


class Daily(OnDay, frozen=True):
    pass


class Solve(OnDay, frozen=True):
    move: str


class Hint(OnDay, frozen=True):
    pass


class Times(OnDay, frozen=True):
    pass


PuzzleRequest = Daily | Solve | Hint | Times
