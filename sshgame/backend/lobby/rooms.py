"""Private rooms, and their codes."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.codes import ROOM_CODE_LENGTH, new_code, normalize_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import Seek, SeekKind, new_seek, post_seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.queries import matches
from sshgame.store import Transaction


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


def find_open_room(tx: Transaction, typed: str) -> SeekRow:
    """Raises Refusal unless a room with this code is waiting for its second player."""
    code = normalize_code(typed)
    if room := queries.by_code(tx, code):
        return room
    if matches.id_for_code(tx, code):
        raise Refusal(RefusalCode.NOT_FOUND, "That room code is already used. Ask for a new one.")
    raise Refusal(RefusalCode.NOT_FOUND, "No room has that code. It may have been closed.")


def find_room_match(tx: Transaction, typed: str) -> str:
    """Return the id of the room's latest match. Raises Refusal if it has had none."""
    code = normalize_code(typed)
    if match_id := matches.id_for_code(tx, code):
        return match_id
    if queries.by_code(tx, code):
        raise Refusal(RefusalCode.NOT_FOUND, "That room's match has not begun yet.")
    raise Refusal(RefusalCode.NOT_FOUND, "No room has that code.")
