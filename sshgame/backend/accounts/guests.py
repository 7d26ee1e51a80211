"""A guest's return, by their resume code."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.hooks import check_may_enter
from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.accounts.presence import release_session
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.codes import hash_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.store import Transaction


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
