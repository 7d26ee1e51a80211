"""What a client sends about leaderboards and profiles."""

from sshgame.api.field_types import GameName
from sshgame.api.requests import BaseRequest


class Leaderboard(BaseRequest, frozen=True):
    game: GameName
    bots: bool | None = None


class Profile(BaseRequest, frozen=True):
    name: str | None = None


RatingRequest = Leaderboard | Profile
