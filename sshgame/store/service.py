"""What all servers share: play time, who is alive, and the operator's word."""

from typing import NamedTuple

from sshgame.store.base import Transaction
from sshgame.store.hints import NOTICES

NOTICES_KEPT = 20


class Beat(NamedTuple):
    play_time: float
    beat_at: float
    next_beat_at: float


def last_beat(tx: Transaction) -> Beat:
    return Beat(*tx.rows("SELECT play_time, beat_at, next_beat_at FROM service")[0])


def save_beat(tx: Transaction, beat: Beat) -> None:
    tx.run("UPDATE service SET play_time = ?, beat_at = ?, next_beat_at = ?", *beat)


def renew_server(tx: Transaction, server_id: int, site: str, expiry_time: float) -> bool:
    """False if the server was not listed: it is new, or the others gave it up for dead."""
    sql = "UPDATE servers SET expiry_time = ?, site = ? WHERE id = ?"
    if tx.run(sql, expiry_time, site, server_id):
        return True
    tx.insert("servers", (server_id, expiry_time, site, 0))
    return False


def other_servers(tx: Transaction, server_id: int) -> dict[int, float]:
    """Each with the play time at which it expires."""
    return dict(tx.rows("SELECT id, expiry_time FROM servers WHERE id <> ?", server_id))


def remove_server(tx: Transaction, server_id: int) -> None:
    tx.run("DELETE FROM servers WHERE id = ?", server_id)


def is_draining(tx: Transaction, server_id: int) -> bool:
    return bool(tx.value("SELECT draining FROM servers WHERE id = ?", server_id))


def is_on_draining_server(tx: Transaction, player_id: int) -> bool:
    sql = "SELECT MAX(draining) FROM sessions JOIN servers v ON v.id = server_id"
    return bool(tx.value(f"{sql} WHERE player_id = ?", player_id))


def post_notice(tx: Transaction, text: str) -> None:
    tx.lock("notices")
    number = last_notice(tx) + 1
    tx.insert("notices", (number, text))
    tx.run("DELETE FROM notices WHERE number <= ?", number - NOTICES_KEPT)
    tx.hint(NOTICES)


def last_notice(tx: Transaction) -> int:
    return int(tx.value("SELECT COALESCE(MAX(number), 0) FROM notices"))


def notices_after(tx: Transaction, number: int) -> dict[int, str]:
    return dict(tx.rows("SELECT number, text FROM notices WHERE number > ? ORDER BY 1", number))
