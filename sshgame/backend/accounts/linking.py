"""Giving two keys one account, by a link code or the operator's recovery code."""

from dataclasses import dataclass

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.erasure import erase_idle_player, release_session
from sshgame.backend.accounts.hooks import check_may_enter
from sshgame.backend.accounts.keys import MAX_KEYS, dismiss_sessions_of_key, recovered_by
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import KeyRow, PlayerRow
from sshgame.backend.core.codes import hash_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.visibility import sanctions
from sshgame.durations import MINUTE
from sshgame.store import Transaction

LINK_CODE_MINUTES = 10


@dataclass(frozen=True, slots=True)
class LinkPlan:
    """What using a code would do."""

    key: KeyRow
    """The key that moves: this connection's, or that of the account which made the code."""
    source: PlayerRow
    target: PlayerRow
    moves_own_key: bool
    erases_source: bool

    @property
    def consequences(self) -> str:
        """Sentences that name both accounts and what is lost, to show before asking for a yes."""
        source, target = self.source.name, self.target.name
        if self.moves_own_key:
            move = f"This key will leave {source} and open {target}."
        else:
            move = (
                f"{target} has played more, and stays. "
                f"The key of {source}, who made the code, will open {target}."
            )
        if not self.erases_source:
            return f"{move} {source} keeps its other keys, and nothing is lost."
        return f"{move} The matches of {source} move too. Its name and ratings are lost."


def save_link_code(tx: Transaction, txc: TransactionContext, player_id: int, code: str) -> None:
    expires_at = txc.system_clock.wall(tx) + LINK_CODE_MINUTES * MINUTE
    players.update(tx, player_id, code_hash=hash_code(code), code_expires_at=expires_at)


def plan_link(tx: Transaction, caller: Caller, code: str, wall: float) -> LinkPlan:
    """Return which key would move, and where. Raises Refusal if none may."""
    recovered_id = recovered_by(tx, code, wall)
    other = account_with_code(tx, code, wall)
    own = players.by_id(tx, caller.player.id)
    if own is None:
        raise Refusal(RefusalCode.NOT_FOUND, "This account no longer exists.")
    if other.id == own.id:
        raise Refusal(RefusalCode.ILLEGAL, "Type the code while connected with your other key.")
    check_may_enter(tx, caller.visitor, other.id, wall)
    other_keys = players.keys_of(tx, other.id)
    # A recovered account's keys are lost, perhaps to a thief, so they never move.
    played_more = players.count_played(tx, own.id) > players.count_played(tx, other.id)
    if not recovered_id and len(other_keys) == 1 and played_more:
        plan = LinkPlan(other_keys[0], other, own, moves_own_key=False, erases_source=True)
    else:
        plan = _plan_to_move_own_key(tx, caller, own, other)
    if players.has_unfinished_match(tx, plan.source.id):
        raise Refusal(
            RefusalCode.ILLEGAL,
            f"Finish the matches of {plan.source.name} before you link its key.",
        )
    if len(players.keys_of(tx, plan.target.id)) >= MAX_KEYS:
        raise Refusal(RefusalCode.LIMIT, f"An account may have {MAX_KEYS} keys.")
    return plan


def link_key(tx: Transaction, txc: TransactionContext, caller: Caller, code: str) -> None:
    """Do what `plan_link` says. The caller's session follows its key. Raises Refusal."""
    wall = txc.system_clock.wall(tx)
    plan = plan_link(tx, caller, code, wall)
    key, source, target = plan.key, plan.source, plan.target
    players.remove_key(tx, key.fingerprint)
    players.add_key(tx, KeyRow(key.fingerprint, target.id, key.algorithm, wall))
    sanctions.follow_keys(tx, target.id)
    spend_code(tx, target.id, code, wall)
    if plan.moves_own_key:
        release_session(tx, caller.id, txc.play_time)
        sessions.reassign(tx, caller.id, target.id)
    farewell = f"This key now belongs to {target.name}. Connect again."
    dismiss_sessions_of_key(tx, source.id, key.fingerprint, farewell)
    if plan.erases_source:
        player_data.merge(tx, target.id, source.id)
        erase_idle_player(tx, source.id, farewell)


def account_with_code(tx: Transaction, code: str, wall: float) -> PlayerRow:
    """Return the account that a link or recovery code is for. Raises Refusal."""
    recovered_id = recovered_by(tx, code, wall)
    if recovered_id and (account := players.by_id(tx, recovered_id)):
        return account
    account = players.by_code(tx, hash_code(code))
    if account and (account.code_expires_at or 0) >= wall:
        return account
    raise Refusal(RefusalCode.NOT_FOUND, "That link code is unknown, used or too old.")


def spend_code(tx: Transaction, player_id: int, code: str, wall: float) -> None:
    players.update(tx, player_id, code_hash=None, code_expires_at=None)
    if recovered_by(tx, code, wall):
        tx.run("DELETE FROM recovery_codes WHERE player_id = ?", player_id)


def _plan_to_move_own_key(
    tx: Transaction, caller: Caller, own: PlayerRow, other: PlayerRow
) -> LinkPlan:
    keys, in_use = players.keys_of(tx, own.id), caller.visitor.key
    for key in keys:
        if in_use and key.fingerprint == in_use.fingerprint:
            return LinkPlan(key, own, other, moves_own_key=True, erases_source=len(keys) == 1)
    raise Refusal(RefusalCode.FORBIDDEN, "This key was removed from your account.")
