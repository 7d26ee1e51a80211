"""An account's SSH keys: listing and removing them, and the operator's help when one is lost."""

from dataclasses import dataclass

from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.codes import hash_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.durations import HOUR
from sshgame.store import Transaction

MAX_KEYS = 20
RECOVERY_CODE_HOURS = 48


@dataclass(frozen=True, slots=True)
class AccountKey:
    fingerprint: str
    algorithm: str
    added_at: float
    in_use: bool
    """This connection logged in with it."""


def list_keys(tx: Transaction, player_id: int, in_use: PublicKey | None) -> list[AccountKey]:
    own = in_use.fingerprint if in_use else None
    return [
        AccountKey(row.fingerprint, row.algorithm, row.added_at, in_use=row.fingerprint == own)
        for row in players.keys_of(tx, player_id)
    ]


def remove_key(tx: Transaction, player_id: int, fingerprint: str) -> None:
    """End the key's sessions too. Raises Refusal if it is not the account's, or its only one."""
    held = [key.fingerprint for key in players.keys_of(tx, player_id)]
    if fingerprint not in held:
        raise Refusal(RefusalCode.NOT_FOUND, "Your account has no such key.")
    if len(held) == 1:
        raise Refusal(RefusalCode.ILLEGAL, "That is your only key. Delete the account instead.")
    withdraw_key(tx, player_id, fingerprint, "This key was removed from your account.")


def withdraw_key(tx: Transaction, player_id: int, fingerprint: str, farewell: str) -> None:
    players.remove_key(tx, fingerprint)
    # Whoever held the key may have made a link code, to come back with.
    players.update(tx, player_id, code_hash=None, code_expires_at=None)
    dismiss_sessions_of_key(tx, player_id, fingerprint, farewell)


def dismiss_sessions_of_key(
    tx: Transaction, player_id: int, fingerprint: str, farewell: str
) -> None:
    for session in sessions.of_player(tx, player_id):
        if session.fingerprint == fingerprint:
            sessions.dismiss(tx, session, farewell)


def save_recovery_code(tx: Transaction, player: PlayerRow, code: str, wall: float) -> float:
    """Replace any earlier code, and return when this one expires. It is used as a link code is.

    Raises Refusal for a guest, or an account with no room for another key.
    """
    if player.guest:
        raise Refusal(RefusalCode.ILLEGAL, f"{player.name} is a guest. Only accounts have keys.")
    if len(players.keys_of(tx, player.id)) >= MAX_KEYS:
        raise Refusal(RefusalCode.LIMIT, f"{player.name} has {MAX_KEYS} keys. Revoke one first.")
    expires_at = wall + RECOVERY_CODE_HOURS * HOUR
    tx.run("DELETE FROM recovery_codes WHERE player_id = ?", player.id)
    tx.insert("recovery_codes", (player.id, hash_code(code), expires_at))
    return expires_at


def recovered_by(tx: Transaction, code: str, wall: float) -> int | None:
    """Return the id of the account that this recovery code opens."""
    sql = "SELECT player_id FROM recovery_codes WHERE code_hash = ? AND expires_at > ?"
    return tx.first(int, sql, hash_code(code), wall)


def revoke_key(tx: Transaction, player_id: int, fingerprint: str) -> int:
    """Remove the key, even if it is the last, and return how many the account still has."""
    withdraw_key(tx, player_id, fingerprint, "The operator removed this key from its account.")
    return len(players.keys_of(tx, player_id))


@CLEAN_UP.subscribe
def _remove_expired_codes(tx: Transaction, txc: TransactionContext) -> None:
    tx.run("DELETE FROM recovery_codes WHERE expires_at <= ?", txc.system_clock.wall(tx))
