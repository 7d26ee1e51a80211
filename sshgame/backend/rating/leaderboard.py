"""The highest ratings that are not provisional."""

from typing import NamedTuple

from sshgame.store import Transaction
from sshgame.store.queries import ratings


class LeaderboardRow(NamedTuple):
    name: str
    rating: int
    matches: int


def read_leaderboard(tx: Transaction, game: str, limit: int) -> list[LeaderboardRow]:
    leaders = ratings.leaders(tx, game, limit)
    return [LeaderboardRow(name, round(row.rating), row.matches) for name, row in leaders]
