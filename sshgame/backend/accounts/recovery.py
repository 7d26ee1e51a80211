"""The operator's help for a player who has lost a key, or had one stolen."""

from sshgame.backend.accounts.keys import withdraw_key
from sshgame.backend.accounts.linking import MAX_KEYS
from sshgame.backend.accounts.queries import players, recovery_codes
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.codes import hash_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.store import Transaction

RECOVERY_CODE_HOURS = 48


def save_recovery_code(tx: Transaction, player: PlayerRow, code: str, wall: float) -> float:
    """Replace any earlier code, and return when this one expires. It is used as a link code is.

    Raises Refusal for a guest, or an account with no room for another key.
    """
    if player.guest:
        raise Refusal(RefusalCode.ILLEGAL, f"{player.name} is a guest. Only accounts have keys.")
    if len(players.keys_of(tx, player.id)) >= MAX_KEYS:
        raise Refusal(RefusalCode.LIMIT, f"{player.name} has {MAX_KEYS} keys. Revoke one first.")
    expires_at = wall + RECOVERY_CODE_HOURS * 3600
    recovery_codes.save(tx, player.id, hash_code(code), expires_at)
    return expires_at


def revoke_key(tx: Transaction, player_id: int, fingerprint: str) -> int:
    """Remove the key, even if it is the last, and return how many the account still has."""
    withdraw_key(tx, player_id, fingerprint, "The operator removed this key from its account.")
    return len(players.keys_of(tx, player_id))


@CLEAN_UP.subscribe
def _remove_expired_codes(tx: Transaction, txc: TransactionContext) -> None:
    recovery_codes.remove_expired(tx, txc.system_clock.wall(tx))
