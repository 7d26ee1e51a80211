"""Players waiting for a match: quick seeks, private rooms and challenges."""

from typing import NamedTuple

from sshgame.backend.core.quotas import share_of
from sshgame.backend.match.queries import matches
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.store.base import Transaction
from sshgame.store.pubsub import LOBBY, PAIRING, player_topic

QUICK, ROOM, CHALLENGE = "quick", "room", "challenge"


class SeekRow(NamedTuple):
    id: int
    kind: str
    player_id: int
    session_id: int | None
    lasting: int
    """Whether it outlives its session."""
    game: str
    options: str
    clock: str
    code: str | None
    target_id: int | None
    bot: int
    allow_bots: int
    rating: float | None
    deviation: float | None
    began_time: float
    rematch_of: str | None = None
    rated: int = 0
    origin: int | None = None
    name: str = ""
    target_name: str | None = None

    @property
    def held(self) -> bool:
        """It is a live room, kept since `began_time` for a host who is not connected."""
        return self.session_id is None and not self.lasting


def _select(tx: Transaction, condition: str, *parameters: object) -> list[SeekRow]:
    return tx.select(
        SeekRow,
        "SELECT s.*, p.name, t.name FROM seeks s JOIN players p ON p.id = s.player_id"
        f" LEFT JOIN players t ON t.id = s.target_id WHERE {condition}",
        *parameters,
    )


def by_id(tx: Transaction, seek_id: int) -> SeekRow | None:
    return next(iter(_select(tx, "s.id = ?", seek_id)), None)


def by_code(tx: Transaction, code: str) -> SeekRow | None:
    return next(iter(_select(tx, "s.code = ?", code)), None)


def involving(tx: Transaction, player_id: int) -> list[SeekRow]:
    condition = "s.player_id = ? OR s.target_id = ? ORDER BY s.began_time"
    return _select(tx, condition, player_id, player_id)


def of_session(tx: Transaction, session_id: int) -> list[SeekRow]:
    return _select(tx, "s.session_id = ?", session_id)


def quick(tx: Transaction, limit: int) -> list[SeekRow]:
    """People's first, then those that need their player present, then the longest waiting."""
    order = "ORDER BY s.bot, s.lasting, s.began_time"
    ranked = (
        f"SELECT id, origin, ROW_NUMBER() OVER (PARTITION BY origin {order}) AS place"
        " FROM seeks s WHERE kind = ?"
    )
    share = share_of(limit, limit)
    within_share = f"SELECT id FROM ({ranked}) r WHERE origin IS NULL OR place <= ?"
    return _select(tx, f"s.id IN ({within_share}) {order} LIMIT ?", QUICK, share, limit)


_MAY_BEGIN = (
    "(SELECT COUNT(*) FROM seats WHERE player_id = s.player_id AND ended_at IS NULL) < ?"
    " AND NOT EXISTS (SELECT 1 FROM sessions JOIN servers v ON v.id = server_id"
    " WHERE player_id = s.player_id AND v.draining = 1)"
)


def pairable(tx: Transaction, match_limit: int) -> list[SeekRow]:
    """The quick seeks of players who may begin a match, the longest waiting first."""
    return _select(tx, f"s.kind = ? AND {_MAY_BEGIN} ORDER BY s.began_time", QUICK, match_limit)


def pairable_with(tx: Transaction, seek: SeekRow, match_limit: int) -> list[SeekRow]:
    """Those of `pairable` that ask for the same game, options and clock."""
    same_config = "s.kind = ? AND s.game = ? AND s.options = ? AND s.clock = ?"
    condition = f"{same_config} AND {_MAY_BEGIN} ORDER BY s.began_time"
    return _select(tx, condition, QUICK, seek.game, seek.options, seek.clock, match_limit)


def reconsider(tx: Transaction, player_id: int) -> None:
    """Have servers look for pairs again, if this player has a quick seek."""
    if tx.row("SELECT 1 FROM seeks WHERE player_id = ? AND kind = ?", player_id, QUICK):
        tx.publish(PAIRING)


def lasting_before(tx: Transaction, play_time: float) -> list[SeekRow]:
    return _select(tx, "s.lasting = 1 AND s.began_time < ?", play_time)


def held_before(tx: Transaction, play_time: float) -> list[SeekRow]:
    return _select(tx, "s.session_id IS NULL AND s.lasting = 0 AND s.began_time < ?", play_time)


def add(tx: Transaction, seek: SeekRow) -> None:
    # The last two fields come from the table of players.
    tx.insert("seeks", seek[:-2])
    _announce(tx, seek)


def remove(tx: Transaction, seek: SeekRow) -> None:
    tx.run("DELETE FROM seeks WHERE id = ?", seek.id)
    if seek.rematch_of:
        matches.end_rematch_offer(tx, seek.rematch_of)
    elif seek.target_id:
        withdraw_notices(tx, str(seek.id), NoticeKind.CHALLENGE)
    _announce(tx, seek)


def remove_rematch_offer(tx: Transaction, player_id: int, match_id: str) -> None:
    for seek in _select(tx, "s.player_id = ? AND s.rematch_of = ?", player_id, match_id):
        remove(tx, seek)


def detach(tx: Transaction, seek: SeekRow) -> None:
    tx.run("UPDATE seeks SET session_id = NULL WHERE id = ?", seek.id)


def hand_over(tx: Transaction, seek: SeekRow, session_id: int | None, play_time: float) -> None:
    tx.update("seeks", {"session_id": session_id, "began_time": play_time}, id=seek.id)
    _announce(tx, seek)


def _announce(tx: Transaction, seek: SeekRow) -> None:
    tx.publish(player_topic(seek.player_id))
    if seek.target_id:
        tx.publish(player_topic(seek.target_id))
    if seek.kind == QUICK:
        tx.publish(LOBBY)
        tx.publish(PAIRING)
