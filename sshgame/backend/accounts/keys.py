"""An account's SSH keys: listing them, and removing one."""

from dataclasses import dataclass

from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.store import Transaction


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
