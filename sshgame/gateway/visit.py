"""One command from one client: into the backend, through a front end, and out again."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass

from sshgame import api, plain, tui
from sshgame.backend.accounts.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.backend import Backend
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.admission import SERVER_FULL, SERVER_RESTARTING
from sshgame.backend.session.events import Announcement
from sshgame.backend.session.session import DISPLACED, Session
from sshgame.gateway.channel import BaseChannel, Bookmark
from sshgame.gateway.commands import (
    LOBBY,
    PLAYING,
    BadCommand,
    SshCommand,
    help_text,
    parse_command,
)
from sshgame.gateway.limiter import TOO_MANY, ConnectionLimiter, ConnectionSlot, log_refusal
from sshgame.gateway.policy import AccessPolicy
from sshgame.plain import MISUSED, REFUSED

log = logging.getLogger(__name__)

GOODBYE = "Thanks for playing."
LOST = "The connection was lost."
IDLE = "You were away for a long time, so the server closed this connection."
APOLOGY = "Sorry, something went wrong on the server. Your match is safe."

LOGGED_REASONS = {SERVER_FULL: "full", TOO_MANY: "address_connections"}


@dataclass(frozen=True, slots=True)
class Identity:
    """Who a client is, as its way in has settled."""

    slot: ConnectionSlot
    key: PublicKey | None
    """Only ever one that the client has proven to hold."""
    user_name: str
    reached: ConnectCommand
    notice: str = ""
    bookmark: Bookmark | None = None
    """Set if the client is coming back, as after a restart or a reload."""
    time_zone: str = ""


def _command_to_return_with(
    first: SshCommand, bookmark: Bookmark, key: PublicKey | None
) -> SshCommand:
    if bookmark.resume_code and key:
        return SshCommand("resume", (bookmark.resume_code,), first.plain)
    if bookmark.watching and not bookmark.playing:
        # Only its room's code opens a private match.
        what = first.arguments if first.name == "watch" else (bookmark.watching,)
        return SshCommand("watch", what, first.plain)
    if first.name in ("replay", "puzzle", "enter") and not bookmark.playing:
        return first
    return SshCommand(LOBBY, plain=first.plain)


class Visit:
    def __init__(
        self,
        backend: Backend,
        limiter: ConnectionLimiter,
        policy: AccessPolicy,
        identity: Identity,
        channel: BaseChannel,
    ) -> None:
        self._backend = backend
        self._limiter = limiter
        self._policy = policy
        self._identity = identity
        self._channel = channel
        self._displaced = False
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, command_line: str) -> None:
        """Run the command to its end, and close the channel. A failure is logged, not raised."""
        status = REFUSED
        self._identity.slot.command_started()
        try:
            status = await self._dispatch(command_line)
        except Exception:
            log.exception("visit_failed", extra=self._fields())
            self._channel.say(APOLOGY, error=True)
        finally:
            self._identity.slot.command_ended()
            if self._displaced:
                self._identity.slot.give_up_place()
            self._channel.detach()
            self._channel.exit(status)

    async def _dispatch(self, command_line: str) -> int:
        try:
            command = parse_command(command_line)
        except BadCommand as error:
            self._channel.say(f"{error}\n\n{self._help()}", error=True)
            return MISUSED
        if command.name == "help":
            self._channel.say(self._help())
            return 0
        if self._identity.bookmark and command.name in PLAYING:
            command = _command_to_return_with(command, self._identity.bookmark, self._identity.key)
        front = self._choose_front_end(command)
        try:
            session = await self._enter(command, front)
        except Refusal as refusal:
            self._refuse(refusal, front)
            return REFUSED
        began = time.monotonic()
        who = {"player": session.player.name, "front": front.value}
        key = self._identity.key
        log.info("connected", extra=self._fields(**who, key=key.fingerprint if key else "none"))
        try:
            return await self._run_session(command, session)
        finally:
            seconds = round(time.monotonic() - began)
            log.info("disconnected", extra=self._fields(**who, seconds=seconds))

    def _choose_front_end(self, command: SshCommand) -> FrontEnd:
        if command.name not in PLAYING:
            return FrontEnd.API if command.name == "api" else FrontEnd.COMMAND
        terminal = self._channel.terminal
        if command.plain or terminal is None or terminal.term.lower() == "dumb":
            return FrontEnd.PLAIN
        return FrontEnd.SCREEN

    async def _enter(self, command: SshCommand, front: FrontEnd) -> Session:
        identity, limiter = self._identity, self._limiter
        # Asked again, since the list may have changed while the connection was open.
        if objection := self._policy.objection(identity.key):
            raise Refusal(RefusalCode.FORBIDDEN, objection)
        full = limiter.is_full_for(identity.slot)
        resumes = command.name in (LOBBY, "enter", "resume", "api")
        if full and (not resumes or limiter.running_commands > 2 * limiter.capacity):
            raise Refusal(RefusalCode.LIMIT, SERVER_FULL)
        if self._limiter.has_too_many_commands(identity.slot):
            raise Refusal(RefusalCode.LIMIT, TOO_MANY)
        visitor = Visitor(
            front=front,
            address=identity.slot.address,
            key=identity.key,
            user_name=identity.user_name,
            resume_code=command.argument_of("resume") or command.argument_of("data") or None,
            earlier_code=identity.bookmark.resume_code if identity.bookmark else None,
            only_to_resume=full,
            connect_command=identity.reached,
            time_zone=identity.time_zone,
        )
        if self._limiter.has_place(identity.slot):
            return await self._backend.enter(visitor)
        return await self._enter_in_older_place(visitor)

    async def _enter_in_older_place(self, visitor: Visitor) -> Session:
        """The address is full, perhaps of connections that died together when its network did."""
        slot, known = self._identity.slot, visitor.key or visitor.resume_code
        if known and visitor.front is not FrontEnd.COMMAND:
            session = await self._backend.enter(visitor)
            limiter = self._limiter
            if limiter.has_place(slot) or limiter.take_older_place(slot, session.player.id):
                return session
            session.end(TOO_MANY)
        raise Refusal(RefusalCode.LIMIT, TOO_MANY)

    def _refuse(self, refusal: Refusal, front: FrontEnd) -> None:
        if str(refusal) == SERVER_RESTARTING and self._channel.close_for_restart():
            return
        reason = LOGGED_REASONS.get(str(refusal), refusal.code.value)
        log_refusal(self._identity.slot.address, reason)
        if front is FrontEnd.API:
            api.refuse_api(self._channel, refusal)
        else:
            self._channel.say(str(refusal), error=True)

    async def _run_session(self, command: SshCommand, session: Session) -> int:
        front, status = session.visitor.front, 0
        self._channel.on_lost = lambda: session.end(LOST)
        self._identity.slot.sessions[session] = self._channel
        session.lag.ping = self._channel.ping
        if command.name != "wait":
            self._check_idle_time(session)
        try:
            if not self._channel.lost:
                status = await self._run_front_end(command, session)
        except Exception:
            log.exception("visit_failed", extra=self._fields())
            session.end(APOLOGY)
            status = REFUSED
        finally:
            session.end(GOODBYE)
            del self._identity.slot.sessions[session]
            self._displaced = session.end_reason == DISPLACED
            if self._idle_timer:
                self._idle_timer.cancel()
        if session.end_reason == SERVER_RESTARTING and self._channel.close_for_restart():
            return status
        if front in (FrontEnd.SCREEN, FrontEnd.PLAIN):
            self._channel.say(session.goodbye_message())
        elif session.end_reason != GOODBYE:
            self._channel.say(session.end_reason or "", error=True)
        return status

    async def _run_front_end(self, command: SshCommand, session: Session) -> int:
        front, channel = session.visitor.front, self._channel
        if front is FrontEnd.COMMAND:
            return await plain.run_command(channel, session, command.name, command.arguments)
        if front is FrontEnd.API:
            channel.expect_input(None)
            await api.run_api(channel, session)
            return 0
        competition = command.argument_of("enter")
        if competition is not None and not await self._enter_competition(session, competition):
            return REFUSED
        channel.expect_input(lambda: Bookmark.of(session) if session.end_reason is None else None)
        bookmark = self._identity.bookmark
        if bookmark and bookmark.playing and not session.live_match:
            # A front end goes back to a live match by itself, but not to a slow game.
            with suppress(Refusal):
                await session.lobby.resume(bookmark.playing)
        if session.visitor.in_browser and (bookmark or command.name == LOBBY):
            with suppress(Refusal):
                await session.lobby.return_to_room()
        if self._identity.notice:
            session.notify(Announcement(self._identity.notice))
        join, watch = command.argument_of("join"), command.argument_of("watch")
        run = tui.run if front is FrontEnd.SCREEN else plain.run_plain
        await run(
            channel,
            session,
            join=join,
            watch=watch,
            competition=competition,
            replay=command.replay,
            puzzle=command.name == "puzzle",
        )
        return 0

    async def _enter_competition(self, session: Session, code: str) -> bool:
        """Whoever comes too late is still shown its page. Any other refusal ends the session."""
        competitions = session.use(Competitions)
        try:
            if self._identity.bookmark:
                # They may have paused or withdrawn since they first came.
                await competitions.find(code)
            else:
                await competitions.enter(code)
        except Refusal as refusal:
            if refusal.code is not RefusalCode.ILLEGAL:
                session.end(str(refusal))
                return False
        return True

    def _check_idle_time(self, session: Session) -> None:
        allowed = self._limiter.limits.idle_minutes * 60
        if not allowed:
            return
        left = self._channel.last_input + allowed - time.monotonic()
        if left > 0:
            loop = asyncio.get_running_loop()
            self._idle_timer = loop.call_later(left, self._check_idle_time, session)
        else:
            log_refusal(self._identity.slot.address, "idle")
            session.end(IDLE)

    def _help(self) -> str:
        backend, via = self._backend, self._identity.reached
        account = "Your SSH key is your account."
        if via.local_socket:
            account = "Your login is your account. To use it from elsewhere, link an SSH key to it."
        elif backend.settings.guests:
            account += f" To play without one: {backend.ssh_command(user='guest', via=via)}"
        return help_text(backend.settings.name, backend.ssh_command("COMMAND", via=via), account)

    def _fields(self, **fields: object) -> dict[str, object]:
        return {"fields": {"address": self._identity.slot.address, **fields}}
