"""Leaderboards, profiles and the reviews of finished matches."""

from msgspec import Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import GameName, Level, Message, Score, from_attributes
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.backend.history.profile import GameStats
from sshgame.games.json_types import Count, SeatJson

_LUCK_DIGITS = 2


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


class ReviewedDecision(Struct, frozen=True):
    turn: Count
    played: str
    better: str
    why: str


class ReviewMessage(Message, frozen=True, kw_only=True):
    match: str
    seat: SeatJson
    skill: int | None
    luck: float
    decisions: list[ReviewedDecision]
    summary: list[str]
    details: list[str]


class Leaderboard(Request, frozen=True):
    game: GameName
    bots: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        rows = await client.session.history.leaderboard(self.game, bots=bool(self.bots))
        return LeaderboardMessage([_leader(row) for row in rows])


class Profile(Request, frozen=True):
    name: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        profile = await client.session.history.profile(self.name)
        return ProfileMessage(
            name=profile.name,
            bot=profile.bot,
            score=Score(*profile.score) if profile.score else None,
            games={stats.game: _game(stats) for stats in profile.standings},
            trophies=[Trophy(each.name, each.place, each.entrants) for each in profile.trophies],
        )


class Review(Request, frozen=True):
    match: str | None = None
    seat: SeatJson | None = None

    async def answer(self, client: ApiClient) -> Message:
        match_id = client.last_begun if self.match is None else self.match.strip().lower()
        if match_id is None:
            raise Refusal(RefusalCode.NOT_FOUND, "This connection has no match. Give one.")
        replay = await client.session.history.replay(match_id)
        seat = self.seat
        if seat is None:
            seat = replay.seat_of(client.session.player.id) or 0
        review = await client.session.history.review(replay, seat)
        return ReviewMessage(
            match=replay.id,
            seat=seat,
            skill=review.skill,
            luck=round(review.luck, _LUCK_DIGITS),
            decisions=from_attributes(review.decisions, list[ReviewedDecision]),
            summary=list(review.summary()),
            details=review.details(),
        )


def _leader(row: LeaderboardRow) -> Leader:
    player = row.player
    return Leader(
        place=row.place,
        name=player.name,
        computer=player.computer,
        rating=player.rating or 0,
        provisional=player.provisional,
        matches=row.matches,
    )


def _game(stats: GameStats) -> GameProfile:
    return GameProfile(
        rating=stats.rating,
        provisional=stats.provisional,
        against_players=Score(*stats.against_players),
        against_levels={level: Score(*record) for level, record in stats.against_levels.items()},
        bests=[Best(best.kind, best.value, best.rules or None) for best in stats.bests],
    )
