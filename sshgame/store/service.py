"""What all servers share: play time, who is alive, and the operator's word."""

from typing import NamedTuple

from sshgame.store.base import Transaction
from sshgame.store.pubsub import NOTICES

NOTICES_KEPT = 20


class HeartbeatRow(NamedTuple):
    play_time: float
    beat_at: float
    next_beat_at: float


def last_heartbeat(tx: Transaction) -> HeartbeatRow:
    return HeartbeatRow(*tx.rows("SELECT play_time, beat_at, next_beat_at FROM service")[0])


def save_heartbeat(tx: Transaction, beat: HeartbeatRow) -> None:
    tx.run("UPDATE service SET play_time = ?, beat_at = ?, next_beat_at = ?", *beat)


def renew_server(tx: Transaction, server_id: int, site: str, expiry_time: float) -> float | None:
    """Return when it would have expired. None if it is new, or was struck off as dead."""
    before = expiry_of(tx, server_id)
    tx.run(
        "INSERT INTO servers VALUES (?, ?, ?, 0)"
        " ON CONFLICT (id) DO UPDATE SET expiry_time = excluded.expiry_time, site = excluded.site",
        server_id,
        expiry_time,
        site,
    )
    return before


def expiry_of(tx: Transaction, server_id: int) -> float | None:
    return tx.first(float, "SELECT expiry_time FROM servers WHERE id = ?", server_id)


def expire_server(tx: Transaction, server_id: int) -> None:
    tx.run("UPDATE servers SET expiry_time = -1 WHERE id = ?", server_id)


def host_key(tx: Transaction) -> str | None:
    """The fingerprint of the key that every server must present."""
    return tx.value("SELECT host_key FROM service") or None


def set_host_key(tx: Transaction, fingerprint: str | None) -> None:
    tx.run("UPDATE service SET host_key = ?", fingerprint)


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
    tx.publish(NOTICES)


def last_notice(tx: Transaction) -> int:
    return int(tx.value("SELECT COALESCE(MAX(number), 0) FROM notices"))


def notices_after(tx: Transaction, number: int) -> dict[int, str]:
    return dict(tx.rows("SELECT number, text FROM notices WHERE number > ? ORDER BY 1", number))
