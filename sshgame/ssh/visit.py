"""One command from one client: into the hall, through a front end, and out again."""

import asyncio
import logging
import time
from dataclasses import dataclass

from sshgame import api, plain, tui
from sshgame.backend import (
    SERVER_FULL,
    Announcement,
    Backend,
    ConnectCommand,
    FrontEnd,
    PublicKey,
    Refusal,
    RefusalCode,
    Session,
    Visitor,
)
from sshgame.ssh.commands import PLAYING, BadCommand, Command, help_text, parse_command
from sshgame.ssh.gate import Gate, Ticket
from sshgame.ssh.keys import Policy
from sshgame.ssh.line import Line

log = logging.getLogger(__name__)

GOODBYE = "Thanks for playing."
LOST = "The connection was lost."
IDLE = "You were away for a long time, so the server closed this connection."
APOLOGY = "Sorry, something went wrong on the server. Your match is safe."

REFUSED, MISUSED = 1, 2


@dataclass(frozen=True, slots=True)
class Caller:
    """What logging in has settled."""

    ticket: Ticket
    key: PublicKey | None
    user_name: str
    reached: ConnectCommand
    notice: str = ""


class Visit:
    def __init__(
        self, backend: Backend, gate: Gate, policy: Policy, caller: Caller, line: Line
    ) -> None:
        self._backend = backend
        self._gate = gate
        self._policy = policy
        self._caller = caller
        self._line = line
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, typed: str) -> None:
        status = REFUSED
        self._caller.ticket.begin_visit()
        try:
            status = await self._obey(typed)
        except Exception:
            log.exception("visit_failed", extra=self._fields())
            self._say(APOLOGY, error=True)
        finally:
            self._caller.ticket.end_visit()
            self._line.detach()
            self._line.exit(status)

    async def _obey(self, typed: str) -> int:
        try:
            command = parse_command(typed)
        except BadCommand as error:
            self._say(f"{error}\n\n{self._help()}", error=True)
            return MISUSED
        if command.name == "help":
            self._say(self._help())
            return 0
        front = self._front(command)
        try:
            session = await self._enter(command, front)
        except Refusal as refusal:
            self._refuse(refusal, front)
            return REFUSED
        began = time.monotonic()
        who = {"player": session.player.name, "front": front.value}
        key = self._caller.key
        log.info("connected", extra=self._fields(**who, key=key.fingerprint if key else "none"))
        try:
            return await self._stay(command, session)
        finally:
            seconds = round(time.monotonic() - began)
            log.info("disconnected", extra=self._fields(**who, seconds=seconds))

    def _front(self, command: Command) -> FrontEnd:
        if command.name not in PLAYING:
            return FrontEnd.API if command.name == "api" else FrontEnd.COMMAND
        terminal = self._line.terminal
        if command.plain or terminal is None or terminal.term.lower() == "dumb":
            return FrontEnd.PLAIN
        return FrontEnd.SCREEN

    async def _enter(self, command: Command, front: FrontEnd) -> Session:
        caller, visits, capacity = self._caller, self._gate.visits, self._gate.capacity
        # Asked again, since the list may have changed while the connection was open.
        if objection := self._policy.objection(caller.key):
            raise Refusal(RefusalCode.FORBIDDEN, objection)
        full = visits > capacity
        resumes = front is not FrontEnd.COMMAND and command.name not in ("join", "watch")
        if full and (not resumes or visits > 2 * capacity):
            raise Refusal(RefusalCode.LIMIT, SERVER_FULL)
        visitor = Visitor(
            front=front,
            address=caller.ticket.address,
            key=caller.key,
            user_name=caller.user_name,
            resume_code=command.argument_of("resume"),
            only_to_resume=full,
            connect_command=caller.reached,
        )
        return await self._backend.enter(visitor)

    def _refuse(self, refusal: Refusal, front: FrontEnd) -> None:
        reason = "full" if str(refusal) == SERVER_FULL else refusal.code.value
        self._gate.note_refusal(self._caller.ticket.address, reason)
        if front is FrontEnd.API:
            api.refuse_api(self._line, refusal)
        else:
            self._say(str(refusal), error=True)

    async def _stay(self, command: Command, session: Session) -> int:
        front, status = session.visitor.front, 0
        self._line.on_lost = lambda: session.end(LOST)
        self._mind_idleness(session)
        try:
            if not self._line.lost:
                status = await self._present(command, session)
        except Exception:
            log.exception("visit_failed", extra=self._fields())
            session.end(APOLOGY)
            status = REFUSED
        finally:
            session.end(GOODBYE)
            if self._idle_timer:
                self._idle_timer.cancel()
        if front in (FrontEnd.SCREEN, FrontEnd.PLAIN):
            self._say(session.goodbye_message())
        elif session.end_reason != GOODBYE:
            self._say(session.end_reason or "", error=True)
        return status

    async def _present(self, command: Command, session: Session) -> int:
        front, line = session.visitor.front, self._line
        if front is FrontEnd.COMMAND:
            return await plain.run_command(line, session, command.name, command.arguments)
        if front is FrontEnd.API:
            await api.run_api(line, session)
            return 0
        if self._caller.notice:
            session.notify(Announcement(self._caller.notice))
        run = tui.run if front is FrontEnd.SCREEN else plain.run_plain
        join, watch = command.argument_of("join"), command.argument_of("watch")
        await run(line, session, join=join, watch=watch)
        return 0

    def _mind_idleness(self, session: Session) -> None:
        allowed = self._gate.limits.idle_minutes * 60
        if not allowed:
            return
        left = self._line.last_input + allowed - time.monotonic()
        if left > 0:
            loop = asyncio.get_running_loop()
            self._idle_timer = loop.call_later(left, self._mind_idleness, session)
        else:
            self._gate.note_refusal(self._caller.ticket.address, "idle")
            session.end(IDLE)

    def _help(self) -> str:
        ssh_line = self._backend.ssh_command("COMMAND", via=self._caller.reached)
        return help_text(self._backend.settings.name, ssh_line)

    def _say(self, text: str, *, error: bool = False) -> None:
        newline = "\r\n" if self._line.terminal else "\n"
        write = self._line.write_error if error else self._line.write
        write(f"{text}\n".replace("\n", newline).encode())

    def _fields(self, **fields: object) -> dict[str, object]:
        return {"fields": {"address": self._caller.ticket.address, **fields}}
