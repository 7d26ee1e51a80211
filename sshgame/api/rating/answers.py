"""Answering the requests for a leaderboard or a profile."""

from sshgame.api.messages import Message, Score
from sshgame.api.rating import messages, requests
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.backend.history.profile import GameStats, Profile
from sshgame.backend.session.session import Session


async def answer_rating_request(session: Session, request: requests.RatingRequest) -> Message:
    """Return the answer. Raises Refusal for an unknown game or name."""
    if isinstance(request, requests.Profile):
        return _profile(await session.history.profile(request.name))
    rows = await session.history.leaderboard(request.game, bots=bool(request.bots))
    return messages.LeaderboardMessage([_leader(row) for row in rows])


def _leader(row: LeaderboardRow) -> messages.Leader:
    player = row.player
    return messages.Leader(
        place=row.place,
        name=player.name,
        computer=player.computer,
        rating=player.rating or 0,
        provisional=player.provisional,
        matches=row.matches,
    )


def _profile(profile: Profile) -> messages.ProfileMessage:
    return messages.ProfileMessage(
        name=profile.name,
        bot=profile.bot,
        score=Score(*profile.score) if profile.score else None,
        games={stats.game: _game(stats) for stats in profile.standings},
        trophies=[
            messages.Trophy(trophy.name, trophy.place, trophy.entrants)
            for trophy in profile.trophies
        ],
    )


def _game(stats: GameStats) -> messages.GameProfile:
    return messages.GameProfile(
        rating=stats.rating,
        provisional=stats.provisional,
        against_players=Score(*stats.against_players),
        against_levels={level: Score(*record) for level, record in stats.against_levels.items()},
        bests=[messages.Best(best.kind, best.value, best.rules or None) for best in stats.bests],
    )
