"""What the server sends about leaderboards and profiles."""

from msgspec import Struct

from sshgame.api.field_types import Level
from sshgame.api.messages import Message, Score
from sshgame.games.json_types import Count


class Leader(Struct, frozen=True, kw_only=True):
    place: Count | None
    name: str
    computer: Level | None
    rating: int
    provisional: bool
    matches: Count


class LeaderboardMessage(Message, frozen=True):
    players: list[Leader]


class Best(Struct, frozen=True):
    kind: str
    value: int
    rules: str | None


class GameProfile(Struct, frozen=True, kw_only=True):
    rating: int | None
    provisional: bool
    against_players: Score
    against_levels: dict[str, Score]
    bests: list[Best]


class Trophy(Struct, frozen=True):
    name: str
    place: Count
    entrants: Count


class ProfileMessage(Message, frozen=True, kw_only=True):
    name: str
    bot: bool
    score: Score | None
    games: dict[str, GameProfile]
    trophies: list[Trophy]
