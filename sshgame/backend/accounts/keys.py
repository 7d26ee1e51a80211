"""An account's SSH keys: listing them, removing one, and linking another by a code."""

from dataclasses import dataclass

from sshgame.backend.accounts.erasure import erase_idle_player
from sshgame.backend.core.codes import hash_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.moderation.bans import check_not_banned
from sshgame.backend.players.caller import Caller
from sshgame.backend.players.visitor import PublicKey
from sshgame.backend.presence import release_seeks_and_seats
from sshgame.store import Transaction
from sshgame.store.queries import (
    match_lists,
    matches,
    players,
    ratings,
    recovery_codes,
    reports,
    sessions,
)
from sshgame.store.queries.players import KeyRow, PlayerRow

LINK_CODE_MINUTES = 10
MAX_KEYS = 20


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
    _dismiss_sessions_of_key(tx, player_id, fingerprint, farewell)


def save_link_code(tx: Transaction, txc: TransactionContext, player_id: int, code: str) -> None:
    expires_at = txc.system_clock.wall(tx) + LINK_CODE_MINUTES * 60
    players.update(tx, player_id, code_hash=hash_code(code), code_expires_at=expires_at)


def link_key(tx: Transaction, txc: TransactionContext, caller: Caller, code: str) -> None:
    """Move the caller's key and session to the account that made the code. Raises Refusal."""
    wall, source_id = txc.system_clock.wall(tx), caller.player.id
    target = _account_to_link_to(tx, caller, code, wall)
    keys = list_keys(tx, source_id, caller.visitor.key)
    key = next(key for key in keys if key.in_use)
    players.remove_key(tx, key.fingerprint)
    players.add_key(tx, KeyRow(key.fingerprint, target.id, key.algorithm, wall))
    silenced = int(target.silenced or caller.player.silenced)
    players.update(tx, target.id, code_hash=None, code_expires_at=None, silenced=silenced)
    if recovery_codes.player_with(tx, hash_code(code), wall):
        recovery_codes.remove(tx, target.id)
    release_seeks_and_seats(tx, caller.id, txc.play_time)
    sessions.reassign(tx, caller.id, target.id)
    farewell = f"This key now belongs to {target.name}. Connect again."
    _dismiss_sessions_of_key(tx, source_id, key.fingerprint, farewell)
    if len(keys) == 1:
        matches.touch_all_of(tx, source_id)
        reports.inherit(tx, target.id, source_id)
        matches.inherit_seats(tx, target.id, source_id)
        players.inherit_blocks(tx, target.id, source_id)
        for record in ratings.records_of(tx, source_id):
            ratings.add_to_record(tx, record._replace(player_id=target.id))
        erase_idle_player(tx, source_id, farewell)


def _account_with_code(tx: Transaction, code_hash: str, wall: float) -> PlayerRow | None:
    """By its own link code, or by the operator's recovery code."""
    if recovered_id := recovery_codes.player_with(tx, code_hash, wall):
        return players.by_id(tx, recovered_id)
    account = players.by_code(tx, code_hash)
    return account if account and (account.code_expires_at or 0) >= wall else None


def _account_to_link_to(tx: Transaction, caller: Caller, code: str, wall: float) -> PlayerRow:
    target = _account_with_code(tx, hash_code(code), wall)
    if target is None:
        raise Refusal(RefusalCode.NOT_FOUND, "That link code is unknown, used or too old.")
    if target.id == caller.player.id:
        raise Refusal(RefusalCode.ILLEGAL, "Type the code while connected with your other key.")
    if match_lists.count_unfinished_of(tx, caller.player.id):
        raise Refusal(RefusalCode.ILLEGAL, "Finish this key's matches before you link it.")
    if len(players.keys_of(tx, target.id)) >= MAX_KEYS:
        raise Refusal(RefusalCode.LIMIT, f"An account may have {MAX_KEYS} keys.")
    check_not_banned(tx, caller.visitor, target.id, wall)
    return target


def _dismiss_sessions_of_key(
    tx: Transaction, player_id: int, fingerprint: str, farewell: str
) -> None:
    for session in sessions.of_player(tx, player_id):
        if session.fingerprint == fingerprint:
            sessions.dismiss(tx, session, farewell)
