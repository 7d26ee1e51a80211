"""What is stored about a player: erasing it, merging it into another account, and exporting it.

Each feature declares its own part with `declare(PlayerData(...))`. A test reads the schema, and
fails on a column that names a player and is not declared.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sshgame.backend.accounts.hooks import ERASING
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.records import Record
from sshgame.dates import timestamp
from sshgame.store import Transaction

DATA_FORMAT = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerData:
    """One feature's part. A column is written "table.column". Functions take a player's id."""

    name: str
    """The parts are gone through in the order of their names."""
    deleted: Sequence[str] = ()
    """Erasure deletes the rows in which one of these columns names the player."""
    handled: Sequence[str] = ()
    """The other columns that name a player, which `erase` sees to."""
    erase: Callable[[Transaction, int], None] | None = None
    """Called before any row of `deleted` goes."""
    merge: Callable[[Transaction, int, int], None] | None
    """Given the heir, then the account that has lost its last key and is erased next."""
    export: Callable[[Transaction, int, float], Record] | None
    """Also given the time. Returns keys for the player's own copy of their data."""
    for_operator: Callable[[Transaction, int, float], Record] | None = None
    """The same, for `sshgame admin player`."""
    keeps_guest: Sequence[str] = ()
    """A guest whom one of these columns names is kept when they leave. " AND ..." may follow."""


DECLARED: list[PlayerData] = []


def declare(part: PlayerData) -> None:
    DECLARED.append(part)
    DECLARED.sort(key=lambda each: each.name)


def erase(tx: Transaction, player_id: int) -> None:
    """Erase all that is stored of a player who has no unfinished match."""
    for subscriber in ERASING:
        subscriber(tx, player_id)
    for part in DECLARED:
        if part.erase:
            part.erase(tx, player_id)
    for part in DECLARED:
        for table, column in (name.split(".") for name in part.deleted):
            tx.run(f"DELETE FROM {table} WHERE {column} = ?", player_id)
    players.remove(tx, player_id)


def erase_if_unused_guest(tx: Transaction, player_id: int) -> None:
    """Call it for each player who was named by a deleted row of a `keeps_guest` column."""
    kept_by = (name.split(".", 1) for part in DECLARED for name in part.keeps_guest)
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE players.id = {column})"
        for table, column in kept_by
    )
    if tx.row(f"SELECT 1 FROM players WHERE id = ? AND guest = 1 AND {unused}", player_id):
        erase(tx, player_id)


def merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Hand over what outlives an account that has lost its last key."""
    for part in DECLARED:
        if part.merge:
            part.merge(tx, heir_id, player_id)


def export(tx: Transaction, player: PlayerRow, wall: float) -> Record:
    """Return the player's own copy of their data, but for their matches."""
    record = {
        "format": DATA_FORMAT,
        **_account_record(tx, player, wall),
        "link_code_until": timestamp(player.code_expires_at),
        "preferences": json.loads(player.preferences),
    }
    for part in DECLARED:
        if part.export:
            record |= part.export(tx, player.id, wall)
    return record


def for_operator(tx: Transaction, player: PlayerRow, wall: float) -> Record:
    """Return what the operator may see. It holds no chat and no set-up."""
    record = _account_record(tx, player, wall)
    for part in DECLARED:
        if part.for_operator:
            record |= part.for_operator(tx, player.id, wall)
    return record


def _account_record(tx: Transaction, player: PlayerRow, wall: float) -> Record:
    recovery = "SELECT expires_at FROM recovery_codes WHERE player_id = ? AND expires_at > ?"
    return {
        "name": player.name,
        "id": str(player.id),
        "guest": bool(player.guest),
        "muted": bool(player.silenced),
        "created": timestamp(player.created_at),
        "seen": timestamp(player.seen_at),
        "address": player.address,
        "keys": [
            {
                "fingerprint": key.fingerprint,
                "algorithm": key.algorithm,
                "added": timestamp(key.added_at),
            }
            for key in players.keys_of(tx, player.id)
        ],
        "recovery_code_until": timestamp(tx.value(recovery, player.id, wall)),
        "sessions": [
            {
                "front": row.front,
                "address": row.address,
                "key": row.fingerprint,
                "since": timestamp(row.began_at),
            }
            for row in sessions.of_player(tx, player.id)
            if row.farewell is None
        ],
    }


declare(
    PlayerData(
        name="accounts",
        deleted=["player_keys.player_id", "recovery_codes.player_id"],
        # The player's own row goes last. A session's goes when it has been told to end.
        handled=["players.id", "sessions.player_id"],
        merge=None,
        export=None,
        keeps_guest=["sessions.player_id"],
    )
)
