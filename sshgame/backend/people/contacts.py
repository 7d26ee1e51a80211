"""Whom each player follows and has played, and what becomes of that with their account."""

from typing import NamedTuple

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.records import Record
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.rating.ratings import lock_results
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.visibility import blocks
from sshgame.backend.visibility.blocks import PLAYER_BLOCKED
from sshgame.dates import timestamp
from sshgame.games import Outcome
from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import player_topic

RECENT_OPPONENTS = 8


class ScoreRow(NamedTuple):
    player_id: int
    opponent_id: int
    wins: int
    draws: int
    losses: int
    played_at: float


def set_followed(tx: Transaction, player_id: int, other_id: int, followed: bool) -> None:
    if followed:
        sql = "INSERT INTO follows VALUES (?, ?) ON CONFLICT DO NOTHING"
    else:
        sql = "DELETE FROM follows WHERE player_id = ? AND followed_id = ?"
    if tx.run(sql, player_id, other_id):
        tx.publish(player_topic(player_id))


def followed_by(tx: Transaction, player_id: int) -> dict[int, str]:
    """The names of those whom this player follows."""
    sql = "SELECT id, name FROM follows JOIN players ON id = followed_id WHERE player_id = ?"
    return dict(tx.rows(f"{sql} ORDER BY name", player_id))


def recent_opponents(tx: Transaction, player_id: int) -> dict[int, str]:
    """The names of the accounts among this player's last opponents, the latest first."""
    return dict(
        tx.rows(
            "SELECT id, name FROM (SELECT opponent_id, played_at FROM opponents"
            " WHERE player_id = ? ORDER BY played_at DESC LIMIT ?) latest"
            " JOIN players ON id = opponent_id WHERE guest = 0 ORDER BY played_at DESC",
            player_id,
            RECENT_OPPONENTS,
        )
    )


def ids_of(tx: Transaction, player_id: int) -> tuple[int, ...]:
    """Those whom this player follows, then their last opponents."""
    latest = "SELECT opponent_id FROM opponents WHERE player_id = ? ORDER BY played_at DESC LIMIT ?"
    followed, played = tx.results(
        ("SELECT followed_id FROM follows WHERE player_id = ? ORDER BY 1", [player_id]),
        (latest, [player_id, RECENT_OPPONENTS]),
    )
    return tuple(row[0] for row in (*followed, *played))


def add_to_score(tx: Transaction, row: ScoreRow) -> None:
    tx.run(
        f"INSERT INTO opponents VALUES ({placeholders(row)})"
        " ON CONFLICT (player_id, opponent_id) DO UPDATE SET"
        " wins = opponents.wins + excluded.wins, draws = opponents.draws + excluded.draws,"
        " losses = opponents.losses + excluded.losses, played_at = CASE"
        " WHEN excluded.played_at > opponents.played_at THEN excluded.played_at"
        " ELSE opponents.played_at END",
        *row,
    )


@MATCH_ENDED.subscribe
def _add_to_scores(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Count the match both ways."""
    if not snapshot.match.counts_in_records:
        return
    seats, wall = snapshot.seats, txc.system_clock.wall(tx)
    lock_results(tx, seats)
    for own, other in (seats, seats[::-1]):
        if own.player_id and other.player_id:
            result = WinLossRecord.of(outcome, own.seat)
            add_to_score(tx, ScoreRow(own.player_id, other.player_id, *result, wall))


def scores_against(tx: Transaction, player_id: int, others: list[int]) -> dict[int, ScoreRow]:
    """By opponent, for those whom the player has played. Give at most 900."""
    if not others:
        return {}
    sql = f"SELECT * FROM opponents WHERE player_id = ? AND opponent_id IN ({placeholders(others)})"
    return {row[1]: ScoreRow(*row) for row in tx.rows(sql, player_id, *others)}


def all_scores(tx: Transaction, player_id: int) -> list[tuple[str, ScoreRow]]:
    """Each with the opponent's name."""
    rows = tx.rows(
        "SELECT name, opponents.* FROM opponents JOIN players ON id = opponent_id"
        " WHERE player_id = ? ORDER BY played_at",
        player_id,
    )
    return [(name, ScoreRow(*score)) for name, *score in rows]


def inherit(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Copy the player's rows to the heir, less those between the two."""

    def handed_over(pair: tuple[int, int]) -> tuple[int, int]:
        return (heir_id, pair[1]) if pair[0] == player_id else (pair[0], heir_id)

    both = (player_id, player_id)
    for pair in tx.rows("SELECT * FROM follows WHERE player_id = ? OR followed_id = ?", *both):
        if heir_id not in pair:
            set_followed(tx, *handed_over(pair), True)
    for row in tx.rows("SELECT * FROM opponents WHERE player_id = ? OR opponent_id = ?", *both):
        if heir_id not in row[:2]:
            add_to_score(tx, ScoreRow(*handed_over(row[:2]), *row[2:]))


@PLAYER_BLOCKED.subscribe
def _stop_following(tx: Transaction, player_id: int, other_id: int) -> None:
    set_followed(tx, player_id, other_id, False)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    blocks.inherit_blocks(tx, heir_id, player_id)
    inherit(tx, heir_id, player_id)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    """Who blocks or follows the player is those others' secret."""
    return {
        "blocked": list(blocks.blocked_by(tx, player_id).values()),
        "followed": list(followed_by(tx, player_id).values()),
        "opponents": [
            {
                "name": name,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "played": timestamp(row.played_at),
            }
            for name, row in all_scores(tx, player_id)
        ],
    }


declare(
    PlayerData(
        name="people",
        deleted=[
            "blocks.player_id",
            "blocks.blocked_id",
            "follows.player_id",
            "follows.followed_id",
            "opponents.player_id",
            "opponents.opponent_id",
        ],
        merge=_merge,
        export=_export,
    )
)
