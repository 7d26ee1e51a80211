"""What only the operator asks of the store."""

from typing import NamedTuple

from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.queries.sessions import SessionRow
from sshgame.backend.visibility.bans import BanRow
from sshgame.store.base import Transaction
from sshgame.store.pubsub import LOBBY, PAIRING, TALK


class ConnectedSession(NamedTuple):
    session: SessionRow
    name: str
    guest: int
    silenced: int
    site: str


def connected(tx: Transaction) -> list[ConnectedSession]:
    """Every session on every server, but for those already told to go."""
    rows = tx.rows(
        "SELECT s.*, p.name, p.guest, p.silenced, COALESCE(v.site, '') FROM sessions s"
        " JOIN players p ON p.id = s.player_id LEFT JOIN servers v ON v.id = s.server_id"
        " WHERE s.farewell IS NULL ORDER BY s.began_at"
    )
    return [ConnectedSession(SessionRow(*row[:-4]), *row[-4:]) for row in rows]


def seats_in_play(tx: Transaction) -> list[tuple[int, str]]:
    """Sessions, each with an unfinished match in which it sits."""
    sql = "SELECT session_id, match_id FROM seats WHERE session_id IS NOT NULL AND ended_at IS NULL"
    return [(session_id, match_id) for session_id, match_id in tx.rows(sql)]


def guests_named(tx: Transaction, name: str) -> list[PlayerRow]:
    rows = tx.rows("SELECT * FROM players WHERE name_key IS NULL AND name = ?", name)
    return [PlayerRow(*row) for row in rows]


def bans_in_force(tx: Transaction, now: float) -> list[BanRow]:
    sql = "SELECT * FROM bans WHERE expires_at IS NULL OR expires_at > ? ORDER BY kind, subject"
    return [BanRow(*row) for row in tx.rows(sql, now)]


def add_ban(tx: Transaction, ban: BanRow) -> None:
    remove_ban(tx, ban.kind, ban.subject)
    tx.insert("bans", ban)


def remove_ban(tx: Transaction, kind: str, subject: str) -> bool:
    # What a banned account has said in the lobby is hidden.
    tx.publish(TALK)
    return bool(tx.run("DELETE FROM bans WHERE kind = ? AND subject = ?", kind, subject))


def set_draining(tx: Transaction, site: str | None, draining: bool) -> None:
    """At one site, or everywhere."""
    tx.lock("service")
    if site is None:
        tx.run("UPDATE servers SET draining = ?", int(draining))
    else:
        tx.run("UPDATE servers SET draining = ? WHERE site = ?", int(draining), site)
    tx.publish(LOBBY)
    tx.publish(PAIRING)


def count_live_matches_at(tx: Transaction, site: str | None) -> int:
    """Unfinished matches, slow games left out, in which someone at the site holds a seat."""
    sql = (
        "SELECT COUNT(DISTINCT m.id) FROM matches m JOIN seats t ON t.match_id = m.id"
        " JOIN sessions s ON s.id = t.session_id JOIN servers v ON v.id = s.server_id"
        " WHERE m.ended_at IS NULL AND m.clock NOT LIKE ?"
    )
    if site is None:
        return int(tx.value(sql, "%d"))
    return int(tx.value(f"{sql} AND v.site = ?", "%d", site))


def count_unfinished(tx: Transaction) -> list[tuple[str, int]]:
    """For each game."""
    rows = tx.rows("SELECT game, COUNT(*) FROM matches WHERE ended_at IS NULL GROUP BY game")
    return [(game, int(count)) for game, count in rows]


def silenced(tx: Transaction) -> list[PlayerRow]:
    rows = tx.rows("SELECT * FROM players WHERE silenced = 1 ORDER BY name")
    return [PlayerRow(*row) for row in rows]


def absent_seekers(tx: Transaction) -> list[tuple[int, str]]:
    """The players whose seeks outlast their sessions, each with their last address."""
    rows = tx.rows(
        "SELECT id, address FROM players WHERE address IS NOT NULL"
        " AND id IN (SELECT player_id FROM seeks WHERE lasting = 1)"
    )
    return [(player_id, address) for player_id, address in rows]
