"""Who is connected and what they are doing, and finding players by a part of a name."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class ConnectionRow(NamedTuple):
    player_id: int
    name: str
    guest: int
    preferences: str
    front: str


def connections(tx: Transaction) -> list[ConnectionRow]:
    """The oldest first."""
    rows = tx.rows(
        "SELECT p.id, p.name, p.guest, p.preferences, s.front FROM sessions s"
        " JOIN players p ON p.id = s.player_id WHERE s.farewell IS NULL ORDER BY s.began_at, p.name"
    )
    return [ConnectionRow(*row) for row in rows]


def waiting(tx: Transaction) -> set[int]:
    """The players who are connected and wait for a live quick match."""
    return set(tx.column("SELECT player_id FROM seeks WHERE kind = 'quick' AND lasting = 0"))


def playing(tx: Transaction) -> dict[int, tuple[str | None, int | None]]:
    """For each player at an unfinished match: its id unless it is private, and the opponent."""
    rows = tx.rows(
        "SELECT own.player_id, CASE WHEN m.code IS NULL THEN m.id END, other.player_id"
        " FROM sessions s CROSS JOIN seats own JOIN matches m ON m.id = own.match_id"
        " JOIN seats other ON other.match_id = m.id AND other.seat <> own.seat"
        " WHERE own.session_id = s.id AND own.ended_at IS NULL ORDER BY m.began_at"
    )
    return {player_id: (match_id, opponent_id) for player_id, match_id, opponent_id in rows}


def accounts_from(tx: Transaction, name_key: str, limit: int) -> dict[int, str]:
    """The names of the first accounts whose keys are not before this one."""
    sql = "SELECT id, name FROM players WHERE name_key >= ? ORDER BY name_key LIMIT ?"
    return dict(tx.rows(sql, name_key, limit))


def guest_in_lobby(tx: Transaction, name: str) -> int | None:
    """Guests may share a name: the one who spoke last, or else one who is connected."""
    named = "JOIN players p ON p.id = player_id WHERE p.guest = 1 AND p.name = ?"
    spoke = tx.value(f"SELECT p.id FROM talk {named} ORDER BY number DESC LIMIT 1", name)
    found = spoke or tx.value(f"SELECT p.id FROM sessions {named} LIMIT 1", name)
    return int(found) if found else None
