"""Who is let in, and as which player."""

from contextlib import nullcontext, suppress
from typing import NamedTuple

from sshgame.backend.accounts.hooks import check_may_enter
from sshgame.backend.accounts.logins import LoginNames, find_login_names
from sshgame.backend.accounts.player import decode_preferences, encode_preferences
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.sign_up import create_account, create_guest, guest_with_code
from sshgame.backend.accounts.unused import ACCOUNTS, mark_unused, mark_used
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.backend.core.codes import (
    RESUME_CODE_LENGTH,
    format_code,
    hash_code,
    new_code,
    new_id,
    normalize_code,
)
from sshgame.backend.core.connect_command import guest_line
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.errors import CannotSave, Refusal, RefusalCode
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.queries import match_lists
from sshgame.backend.session.record import SessionRecord
from sshgame.backend.session.registry import SessionRegistry
from sshgame.backend.session.state import SessionState, read_session_state
from sshgame.config import Settings
from sshgame.store import Transaction

SERVER_RESTARTING = "The server is restarting. Your match is safe."
SERVER_FULL = "The server is full just now. Please try again in a few minutes."
BOTS_ARE_OFF = "This server does not let programs play."


class _Admitted(NamedTuple):
    row: sessions.SessionRow
    state: SessionState
    signed_up: bool


class Admission:
    def __init__(self, context: Context, registry: SessionRegistry) -> None:
        self._context = context
        self._registry = registry

    async def admit(self, visitor: Visitor) -> SessionRecord:
        """Store and return a new session. Raises Refusal for a ban, a limit or a wrong code."""
        context = self._context
        if self._registry.closing:
            raise Refusal(RefusalCode.LIMIT, SERVER_RESTARTING)
        if visitor.key is None and not context.settings.guests:
            raise Refusal(
                RefusalCode.FORBIDDEN, "This server needs an SSH key. Make one with ssh-keygen."
            )
        logins = await self._login_names_for(visitor)
        session_id = new_id()
        # The player is not known yet, so the connection stands in for them.
        owner = WorkOwner.of(visitor.address, session_id, session_id, context.settings.limits)
        async with context.queues.lobby_writes.place(owner):
            return await self._admit(visitor, owner, logins)

    async def _admit(self, visitor: Visitor, owner: WorkOwner, logins: LoginNames) -> SessionRecord:
        context, session_id = self._context, owner.connection
        txc = await context.for_transaction()
        code = normalize_code(
            visitor.resume_code or visitor.earlier_code or new_code(RESUME_CODE_LENGTH)
        )
        # Counted in advance, or many logins at once would all pass.
        may_sign_up = context.quotas.take(ACCOUNTS, owner)
        signed_up = False
        try:
            has_code = visitor.resume_code is not None
            with code_attempt(context, visitor.address) if has_code else nullcontext():
                row, state, signed_up = await context.database.write(
                    lambda tx: self._store_session(
                        tx, txc, session_id, visitor, code, may_sign_up, logins
                    )
                )
        except CannotSave:
            if context.store_is_shared:
                # It may have been stored, with only the answer lost.
                self._registry.remove_from_store(owner)
            raise
        finally:
            if may_sign_up and not signed_up:
                context.quotas.count(ACCOUNTS, owner, times=-1)
        resume_code = format_code(code) if state.player.guest else None
        return SessionRecord(context, row, visitor, state, resume_code)

    async def _login_names_for(self, visitor: Visitor) -> LoginNames:
        """Only a new account needs them, and the directory service may be slow."""
        context, key = self._context, visitor.key
        if key is None or not context.settings.local_socket:
            return LoginNames()
        if await context.database.read(lambda tx: players.by_key(tx, key.fingerprint)):
            return LoginNames()
        return await find_login_names(context, visitor.user_name)

    def _store_session(
        self,
        tx: Transaction,
        txc: TransactionContext,
        session_id: int,
        visitor: Visitor,
        code: str,
        may_sign_up: bool,
        logins: LoginNames,
    ) -> _Admitted:
        # Another server may be banning or erasing this player, or signing up the same key.
        tx.lock(LOBBY_LOCK)
        wall = txc.system_clock.wall(tx)
        known = _known_player(tx, visitor)
        check_may_enter(tx, visitor, known.id if known else 0, wall)
        if visitor.only_to_resume and not (known and _has_live_match(tx, known.id)):
            raise Refusal(RefusalCode.LIMIT, SERVER_FULL)
        if visitor.front is FrontEnd.API:
            returning = known is not None and _has_live_match(tx, known.id)
            _check_bot_may_enter(tx, txc.settings, has_live_match=returning)
        if known:
            player = known
            mark_used(tx, known.id)
        elif visitor.key is None:
            player = create_guest(tx, txc, code, visitor.address)
        elif may_sign_up:
            player = create_account(tx, txc, visitor.key, visitor.user_name, logins)
            mark_unused(tx, player.id, wall)
        else:
            line = guest_line(txc.settings, visitor.connect_command)
            advice = f"Come as a guest: {line}" if txc.settings.guests else "Try again later."
            raise Refusal(RefusalCode.LIMIT, f"Too many new accounts from your address. {advice}")
        address = visitor.address if txc.settings.keep_addresses_days else None
        tx.update("players", {"seen_at": wall, "address": address}, id=player.id)
        player = _with_first_zone(tx, player, visitor.time_zone)
        row = sessions.SessionRow(
            id=session_id,
            server_id=self._context.heartbeat.server_id,
            player_id=player.id,
            front=visitor.front.value,
            address=visitor.address,
            fingerprint=visitor.key.fingerprint if visitor.key else None,
            began_at=wall,
        )
        sessions.add(tx, row)
        state = read_session_state(tx, session_id, player._replace(seen_at=wall))
        return _Admitted(row, state, signed_up=known is None and not player.guest)


def _with_first_zone(tx: Transaction, player: PlayerRow, zone: str) -> PlayerRow:
    """A player who has no time zone takes their client's, if it is one."""
    preferences = decode_preferences(player.preferences)
    if zone and not preferences.time_zone:
        with suppress(Refusal):
            player = player._replace(preferences=encode_preferences(preferences.with_zone(zone)))
            players.update(tx, player.id, preferences=player.preferences)
    return player


def _known_player(tx: Transaction, visitor: Visitor) -> PlayerRow | None:
    if visitor.resume_code is not None:
        return guest_with_code(tx, visitor.resume_code)
    if visitor.key:
        return players.by_key(tx, visitor.key.fingerprint)
    earlier = players.by_code(tx, hash_code(visitor.earlier_code)) if visitor.earlier_code else None
    return earlier if earlier and earlier.guest else None


def _has_live_match(tx: Transaction, player_id: int) -> bool:
    unfinished = match_lists.unfinished_of(tx, player_id)
    return any(not TimeControl.parse(listed.header.clock).slow for listed in unfinished)


def _check_bot_may_enter(tx: Transaction, settings: Settings, *, has_live_match: bool) -> None:
    """Raise Refusal if bots are off or too many. The limit keeps none from a match in play."""
    if not settings.bots:
        raise Refusal(RefusalCode.FORBIDDEN, BOTS_ARE_OFF)
    limit = settings.limits.bot_connections
    connected = "SELECT COUNT(*) FROM sessions WHERE front = 'api'"
    if limit and not has_live_match and tx.value(connected) >= limit:
        raise Refusal(RefusalCode.LIMIT, f"This server has its limit of bots ({limit}) connected.")
