"""When seeks go without being cancelled: a match begins, the player leaves, or time passes."""

from sshgame.backend.accounts.hooks import PLAYER_SHUT_OUT, SESSION_RELEASED
from sshgame.backend.accounts.player_data import PlayerData, declare, erase_if_unused_guest
from sshgame.backend.accounts.queries import sessions
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.records import Record
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.challenges import CHALLENGES
from sshgame.backend.lobby.rooms import HELD_SECONDS
from sshgame.backend.lobby.seeks import notify_of_refusal, withdraw_live_seeks
from sshgame.backend.match.hooks import MATCH_BEGAN, REMATCH_OFFER_CLOSED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.player_data import terms_record
from sshgame.backend.visibility.blocks import PLAYER_BLOCKED
from sshgame.durations import DAY
from sshgame.store import Transaction

REMATCH_OFFER_CLOSED.subscribe(queries.remove_rematch_offer)


@MATCH_BEGAN.subscribe
def _stop_waiting(tx: Transaction, txc: TransactionContext, snapshot: Snapshot) -> None:
    """A player may wait on while they play the computer, or a slow game."""
    if not (snapshot.match.config.clock.slow or snapshot.match.computers):
        for seat in snapshot.seats:
            if seat.session_id:
                withdraw_live_seeks(tx, seat.session_id)


@SESSION_RELEASED.subscribe
def _release_seeks(tx: Transaction, session_id: int, now: float) -> None:
    """A lasting seek stays, with no session."""
    for seek in queries.of_session(tx, session_id):
        if seek.lasting:
            queries.detach(tx, seek)
        else:
            queries.remove(tx, seek)
    if session := sessions.by_id(tx, session_id):
        # It may have been their last session on a server that is draining.
        queries.reconsider(tx, session.player_id)


@PLAYER_SHUT_OUT.subscribe
def _remove_seeks(tx: Transaction, player_id: int) -> None:
    for seek in queries.involving(tx, player_id):
        queries.remove(tx, seek)


@PLAYER_BLOCKED.subscribe
def _remove_seeks_between(tx: Transaction, player_id: int, other_id: int) -> None:
    for seek in queries.involving(tx, player_id):
        if other_id in (seek.player_id, seek.target_id):
            queries.remove(tx, seek)


@CLEAN_UP.subscribe
def _remove_old_seeks(tx: Transaction, txc: TransactionContext) -> None:
    """Seeks and rooms last as long as challenges."""
    for seek in queries.lasting_before(tx, txc.play_time - CHALLENGES.kept_days * DAY):
        queries.remove(tx, seek)
        if seek.target_id:
            notify_of_refusal(tx, txc, seek, answered=False)


@CLEAN_UP.subscribe
def _remove_held_rooms(tx: Transaction, txc: TransactionContext) -> None:
    for room in queries.held_before(tx, txc.play_time - HELD_SECONDS):
        queries.remove(tx, room)
        erase_if_unused_guest(tx, room.player_id)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "seeks": [
            {
                "kind": row.kind,
                **terms_record(row.game, row.options, row.clock),
                "from": row.name,
                "to": row.target_name,
                "code": row.code,
                "rated": bool(row.rated),
            }
            for row in queries.involving(tx, player_id)
        ],
    }


declare(
    PlayerData(
        name="lobby",
        handled=["seeks.player_id", "seeks.target_id"],
        erase=_remove_seeks,
        merge=None,
        export=_export,
        keeps_guest=["seeks.player_id"],
    )
)
