"""The highest ratings: settled ones, then provisional ones. Bots have their own list."""

from typing import NamedTuple

from sshgame.ai.levels import LEVELS, level_rating
from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.rating.glicko import VARIANCE_PER_IDLE_SECOND
from sshgame.backend.rating.queries import leaders
from sshgame.store import Transaction


class LeaderboardRow(NamedTuple):
    player: PlayerSummary
    place: int | None
    """None for a computer level, which stands among the bots as a fixed mark."""
    matches: int


def read_leaderboard(
    tx: Transaction, game: str, limit: int, wall: float, *, bots: bool
) -> list[LeaderboardRow]:
    """Return up to `limit` players, and among bots every computer level as well."""

    def best(count: int, *, settled: bool) -> list[tuple[PlayerSummary, int]]:
        found = leaders(tx, game, count, wall, VARIANCE_PER_IDLE_SECOND, bots=bots, settled=settled)
        return [
            (
                PlayerSummary(
                    name, row.player_id, bot=bots, rating=round(row.rating), provisional=not settled
                ),
                row.matches,
            )
            for name, row in found
        ]

    ranked = best(limit, settled=True)
    ranked += best(limit - len(ranked), settled=False)
    rows = [
        LeaderboardRow(player, place, matches) for place, (player, matches) in enumerate(ranked, 1)
    ]
    if bots:
        for level in LEVELS:
            rating = level_rating(game, level)
            mark = PlayerSummary(level.capitalize(), computer=level, rating=rating)
            rows.append(LeaderboardRow(mark, None, 0))
        rows.sort(key=lambda row: (row.player.provisional, -(row.player.rating or 0)))
    return rows
