"""Private rooms, and their codes."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.codes import ROOM_CODE_LENGTH, new_code, normalize_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import Seek, SeekKind, new_seek, post_seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.queries import match_lists, matches
from sshgame.durations import MINUTE
from sshgame.store import Transaction

HELD_SECONDS = 10 * MINUTE


class RatedRoom(Refusal):
    """Not joined, since the player has yet to be shown that the match would be rated."""

    def __init__(self, room: Seek) -> None:
        super().__init__(RefusalCode.FORBIDDEN, f"The room of {room.seeker.label} is {room.terms}.")
        self.room = room


def post_room(
    tx: Transaction, txc: TransactionContext, caller: Caller, config: MatchConfig, *, rated: bool
) -> SeekRow:
    """Store and return a seek with a code that no room or match has."""
    code = new_code(ROOM_CODE_LENGTH)
    while queries.by_code(tx, code) or matches.id_for_code(tx, code):
        code = new_code(ROOM_CODE_LENGTH)
    room = new_seek(tx, txc, caller, SeekKind.ROOM, config, rated=rated)
    return post_seek(tx, txc, room._replace(code=code))


def hold_room(tx: Transaction, session_id: int, now: float) -> None:
    """Keep the session's live room, if it has one, for `return_to_room`."""
    for seek in queries.of_session(tx, session_id):
        if seek.code and not seek.lasting:
            queries.hand_over(tx, seek, None, now)


def return_to_room(tx: Transaction, txc: TransactionContext, caller: Caller) -> None:
    """Give the caller their latest live room. Its connection may not be known to be dead yet."""
    for seek in reversed(queries.involving(tx, caller.player.id)):
        if seek.code and not (seek.lasting or _has_lapsed(seek, txc)):
            queries.hand_over(tx, seek, caller.id, txc.play_time)
            return


def _has_lapsed(room: SeekRow, txc: TransactionContext) -> bool:
    return room.held and room.began_time < txc.play_time - HELD_SECONDS


def find_open_room(tx: Transaction, txc: TransactionContext, typed: str) -> SeekRow:
    """Raises Refusal unless a room with this code is waiting for its second player."""
    code = normalize_code(typed)
    if (room := queries.by_code(tx, code)) and not _has_lapsed(room, txc):
        return room
    if matches.id_for_code(tx, code):
        raise Refusal(RefusalCode.NOT_FOUND, "That room code is already used. Ask for a new one.")
    raise Refusal(RefusalCode.NOT_FOUND, "No room has that code. It may have been closed.")


def find_own_match(tx: Transaction, typed: str, player_id: int) -> str | None:
    """Return the id of the player's unfinished match in this room, if they have one."""
    code = normalize_code(typed)
    headers = (listed.header for listed in match_lists.unfinished_of(tx, player_id))
    return next((header.id for header in headers if header.code == code), None)


def find_room_match(tx: Transaction, typed: str) -> str:
    """Return the id of the room's latest match. Raises Refusal if it has had none."""
    code = normalize_code(typed)
    if match_id := matches.id_for_code(tx, code):
        return match_id
    if queries.by_code(tx, code):
        raise Refusal(RefusalCode.NOT_FOUND, "That room's match has not begun yet.")
    raise Refusal(RefusalCode.NOT_FOUND, "No room has that code.")
