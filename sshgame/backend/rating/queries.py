"""Ratings, their history, and each player's wins, draws and losses."""

from typing import NamedTuple

from sshgame.backend.visibility.rule import read_viewer
from sshgame.store.base import Transaction, placeholders


class RatingRow(NamedTuple):
    player_id: int
    game: str
    rating: float
    deviation: float
    volatility: float
    matches: int
    rated_at: float
    bot: int = 0
    """It is on the bots' leaderboard."""
    last_bot_match: int | None = None


class RecordRow(NamedTuple):
    player_id: int
    game: str
    against_computer: int
    wins: int
    draws: int
    losses: int


class LevelRecordRow(NamedTuple):
    player_id: int
    game: str
    level: str
    wins: int
    draws: int
    losses: int


def ratings_of(tx: Transaction, player_id: int) -> dict[str, RatingRow]:
    rows = tx.rows("SELECT * FROM ratings WHERE player_id = ?", player_id)
    return {row[1]: RatingRow(*row) for row in rows}


def save(tx: Transaction, row: RatingRow) -> None:
    tx.save("ratings", row, "player_id", "game")
    tx.insert("rating_history", (row.player_id, row.game, row.matches, row.rating))


def rating_history(tx: Transaction, player_id: int, game: str, limit: int) -> list[float]:
    """The latest ratings, oldest first."""
    return tx.column(
        "SELECT rating FROM rating_history WHERE player_id = ? AND game = ?"
        " ORDER BY number DESC LIMIT ?",
        player_id,
        game,
        limit,
    )[::-1]


def leaders(
    tx: Transaction, game: str, limit: int, wall: float, growth: float, *, bots: bool, settled: bool
) -> list[tuple[str, RatingRow]]:
    """Names and ratings, the highest first. `growth` is glicko.VARIANCE_PER_IDLE_SECOND."""
    # The bound is written out so that the partial index ratings_settled applies.
    is_settled = (
        "(r.deviation < 110 AND r.deviation * r.deviation"
        " + ? * r.volatility * r.volatility * (? - r.rated_at) < 110 * 110)"
    )
    rows = tx.rows(
        "SELECT p.name, r.* FROM ratings r JOIN players p ON p.id = r.player_id"
        f" WHERE r.game = ? AND r.bot = ? AND {'' if settled else 'NOT'} {is_settled}"
        f" AND {read_viewer(tx, None).sees_sql('r.player_id')} ORDER BY r.rating DESC LIMIT ?",
        game,
        int(bots),
        growth,
        wall,
        limit,
    )
    return [(row[0], RatingRow(*row[1:])) for row in rows]


def records_of(tx: Transaction, player_id: int) -> list[RecordRow]:
    return tx.select(RecordRow, "SELECT * FROM records WHERE player_id = ?", player_id)


def level_records_of(tx: Transaction, player_id: int) -> list[LevelRecordRow]:
    return tx.select(LevelRecordRow, "SELECT * FROM level_records WHERE player_id = ?", player_id)


def add_to_record(tx: Transaction, row: RecordRow | LevelRecordRow) -> None:
    table = "records" if isinstance(row, RecordRow) else "level_records"
    key, counts = row._fields[:3], row._fields[3:]
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in counts)
    conflict = f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}"
    tx.run(f"INSERT INTO {table} VALUES ({placeholders(row)}) {conflict}", *row)
