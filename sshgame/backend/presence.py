"""The transactions by which sessions come and go."""

from datetime import UTC, datetime

from sshgame.backend import names
from sshgame.backend.codes import hash_code, new_id
from sshgame.backend.deadlines import DESERTED_SECONDS
from sshgame.backend.player import Visitor
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.starting import LOBBY_LOCK, Moment
from sshgame.backend.throttle import in_networks
from sshgame.store import Transaction
from sshgame.store.queries import bans, matches, players, seeks, service, sessions
from sshgame.store.queries.players import KeyRow, PlayerRow

RETIRED_AT_ONCE = 25


def guest_with_code(tx: Transaction, code: str) -> PlayerRow:
    player = players.by_code(tx, hash_code(code))
    if player is None or not player.guest:
        raise Refusal(RefusalCode.NOT_FOUND, "That resume code is not known here.")
    return player


def known_player(tx: Transaction, visitor: Visitor) -> PlayerRow | None:
    if visitor.resume_code is not None:
        return guest_with_code(tx, visitor.resume_code)
    return players.by_key(tx, visitor.key.fingerprint) if visitor.key else None


def refuse_banned(tx: Transaction, visitor: Visitor, player_id: int, wall: float) -> None:
    fingerprint = visitor.key.fingerprint if visitor.key else ""
    for ban in bans.relevant(tx, fingerprint, player_id, wall):
        if ban.kind != bans.NETWORK or in_networks(visitor.address, [ban.subject]):
            raise Refusal(RefusalCode.FORBIDDEN, describe_ban(ban))


def describe_ban(ban: bans.BanRow) -> str:
    until = ban.expires_at and datetime.fromtimestamp(ban.expires_at, UTC)
    return (
        "You are banned from this server"
        + (f" until {until:%Y-%m-%d %H:%M} UTC" if until else "")
        + (f": {ban.reason}" if ban.reason else ".")
    )


def new_player(tx: Transaction, moment: Moment, visitor: Visitor, resume_code: str) -> PlayerRow:
    wall = moment.system_clock.wall(tx)
    player = PlayerRow(new_id(), "", None, 0, "{}", 0, None, None, wall, wall, None)
    if visitor.key is None:
        name = names.guest_name(moment.random)
        player = player._replace(name=name, guest=1, code_hash=hash_code(resume_code))
    else:
        suggestions = names.suggestions(visitor.user_name, moment.random)
        name = next(n for n in suggestions if not players.by_name_key(tx, names.name_key(n)))
        player = player._replace(name=name, name_key=names.name_key(name))
        players.add_key(tx, KeyRow(visitor.key.fingerprint, player.id, visitor.key.algorithm, wall))
    players.add(tx, player)
    return player


def vacate(tx: Transaction, match_id: str, session_id: int, now: float) -> None:
    matches.vacate(tx, match_id, session_id, now, look_by=now + DESERTED_SECONDS)


def release(tx: Transaction, session_id: int, now: float) -> None:
    """Give up the session's seeks and seats."""
    tx.lock(LOBBY_LOCK)
    for seek in seeks.of_session(tx, session_id):
        if seek.lasting:
            seeks.detach(tx, seek)
        else:
            seeks.remove(tx, seek)
    for match_id in matches.held_by(tx, session_id):
        vacate(tx, match_id, session_id, now)


def depart(tx: Transaction, session_id: int, now: float) -> None:
    release(tx, session_id, now)
    if session := sessions.by_id(tx, session_id):
        sessions.remove(tx, session_id)
        # An erased player's session is the last row to hold their key and address.
        if session.farewell and players.by_id(tx, session.player_id) is None:
            tx.scrub()
        players.remove_if_unused_guest(tx, session.player_id)


def retire_server(tx: Transaction, server_id: int, now: float) -> bool:
    """Strike off some sessions of a server that has expired. Return whether any remain.

    A few at a time, because every other server's lobby waits meanwhile.
    """
    tx.lock(LOBBY_LOCK)
    expiry_time = service.expiry_of(tx, server_id)
    if expiry_time is None or expiry_time >= now:
        return False
    stranded = sessions.on_server(tx, server_id)
    for session in stranded[:RETIRED_AT_ONCE]:
        depart(tx, session.id, now)
    if len(stranded) > RETIRED_AT_ONCE:
        return True
    service.remove_server_if_expired(tx, server_id, now)
    return False


def erase(tx: Transaction, player_id: int, farewell: str) -> None:
    """The player has no unfinished match."""
    tx.lock(LOBBY_LOCK)
    for session in sessions.of_player(tx, player_id):
        sessions.dismiss(tx, session, farewell)
    for seek in seeks.involving(tx, player_id):
        seeks.remove(tx, seek)
    players.remove(tx, player_id)
    tx.scrub()
