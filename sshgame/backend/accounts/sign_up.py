"""How a visitor becomes a player: a new account, a new guest, or a guest who returns."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.erasure import release_session
from sshgame.backend.accounts.hooks import check_may_enter
from sshgame.backend.accounts.logins import LoginNames
from sshgame.backend.accounts.names import guest_name, name_key, suggest_names
from sshgame.backend.accounts.player import Preferences, encode_preferences
from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import KeyRow, PlayerRow
from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.codes import hash_code, new_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.visibility import sanctions
from sshgame.store import Transaction


def create_guest(
    tx: Transaction, txc: TransactionContext, resume_code: str, address: str
) -> PlayerRow:
    muted = sanctions.guests_are_muted(tx, [address])
    guest = _new_row(guest_name(txc.random), txc.system_clock.wall(tx))
    guest = guest._replace(guest=1, code_hash=hash_code(resume_code), silenced=int(muted))
    players.add(tx, guest)
    return guest


def create_account(
    tx: Transaction, txc: TransactionContext, key: PublicKey, user_name: str, logins: LoginNames
) -> PlayerRow:
    """The account is named after the SSH user name or the login, if that is allowed and free.

    A mute or a given name that the key has from an earlier account applies to this one.
    """
    wall, given = txc.system_clock.wall(tx), sanctions.given_name(tx, key.fingerprint)
    # The user name is whatever the visitor typed, unless it is a login.
    muted = sanctions.is_muted(tx, key.fingerprint) and not key.is_login
    suggested = suggest_names(given or ("" if muted else user_name), txc.random)
    name = next(
        name
        for name in suggested
        if logins.allow(name, [key.fingerprint]) and not players.by_name_key(tx, name_key(name))
    )
    player = _new_row(name, wall)._replace(name_key=name_key(name))
    if given or muted:
        player = player._replace(preferences=encode_preferences(Preferences(name_chosen=True)))
    players.add_key(tx, KeyRow(key.fingerprint, player.id, key.algorithm, wall))
    players.add(tx, player)
    if given:
        sanctions.hold_name(tx, player.id, name)
    return player._replace(silenced=int(sanctions.follow_keys(tx, player.id)))


def _new_row(name: str, wall: float) -> PlayerRow:
    return PlayerRow(
        id=new_id(),
        name=name,
        name_key=None,
        guest=0,
        preferences="{}",
        silenced=0,
        code_hash=None,
        code_expires_at=None,
        created_at=wall,
        seen_at=wall,
        address=None,
    )


def guest_with_code(tx: Transaction, code: str) -> PlayerRow:
    """Raises Refusal if no guest has this resume code."""
    player = players.by_code(tx, hash_code(code))
    if player is None or not player.guest:
        raise Refusal(RefusalCode.NOT_FOUND, "That resume code is not known here.")
    return player


def switch_to_guest(tx: Transaction, txc: TransactionContext, caller: Caller, code: str) -> None:
    """Give the caller's session to the guest with this code. Raises Refusal."""
    guest = guest_with_code(tx, code)
    check_may_enter(tx, caller.visitor, guest.id, txc.system_clock.wall(tx))
    if guest.id != caller.player.id:
        release_session(tx, caller.id, txc.play_time)
        sessions.reassign(tx, caller.id, guest.id)
        erase_if_unused_guest(tx, caller.player.id)
