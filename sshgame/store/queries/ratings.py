"""Ratings, their history, and each player's wins, draws and losses."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class RatingRow(NamedTuple):
    player_id: int
    game: str
    rating: float
    deviation: float
    volatility: float
    matches: int


class RecordRow(NamedTuple):
    player_id: int
    game: str
    against_computer: int
    wins: int
    draws: int
    losses: int


def of_player(tx: Transaction, player_id: int) -> dict[str, RatingRow]:
    rows = tx.rows("SELECT * FROM ratings WHERE player_id = ?", player_id)
    return {row[1]: RatingRow(*row) for row in rows}


def save(tx: Transaction, row: RatingRow) -> None:
    tx.run("DELETE FROM ratings WHERE player_id = ? AND game = ?", row.player_id, row.game)
    tx.insert("ratings", row)
    tx.insert("rating_history", (row.player_id, row.game, row.matches, row.rating))


def history(tx: Transaction, player_id: int, game: str, limit: int) -> list[float]:
    """The latest ratings, oldest first."""
    return tx.column(
        "SELECT rating FROM rating_history WHERE player_id = ? AND game = ?"
        " ORDER BY number DESC LIMIT ?",
        player_id,
        game,
        limit,
    )[::-1]


def leaders(tx: Transaction, game: str, limit: int) -> list[tuple[str, RatingRow]]:
    # The bound is written out so that the partial index ratings_settled applies.
    rows = tx.rows(
        "SELECT p.name, r.* FROM ratings r JOIN players p ON p.id = r.player_id"
        " WHERE r.game = ? AND r.deviation < 110 ORDER BY r.rating DESC LIMIT ?",
        game,
        limit,
    )
    return [(row[0], RatingRow(*row[1:])) for row in rows]


def records_of(tx: Transaction, player_id: int) -> list[RecordRow]:
    rows = tx.rows("SELECT * FROM records WHERE player_id = ?", player_id)
    return [RecordRow(*row) for row in rows]


def add_to_record(tx: Transaction, row: RecordRow) -> None:
    tx.run(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (player_id, game, against_computer) DO UPDATE SET"
        " wins = records.wins + excluded.wins, draws = records.draws + excluded.draws,"
        " losses = records.losses + excluded.losses",
        *row,
    )


def count_rated_between(tx: Transaction, player_id: int, opponent: int | str, since: float) -> int:
    """Rated matches that are in play or ended since then, against a player or a computer level."""
    column = "computer" if isinstance(opponent, str) else "player_id"
    sql = (
        "SELECT COUNT(*) FROM seats own"
        " JOIN seats other ON other.match_id = own.match_id AND other.seat = 1 - own.seat"
        " JOIN matches m ON m.id = own.match_id"
        f" WHERE own.player_id = ? AND other.{column} = ? AND m.rated = 1 AND own.ended_at"
    )
    in_play = tx.value(f"{sql} IS NULL", player_id, opponent)
    return int(in_play + tx.value(f"{sql} > ?", player_id, opponent, since))
