"""What a way in is given: it accepts sockets here, and hands over each command to run."""

import asyncio
import contextvars
import logging
import socket
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import partial

from sshgame import logs
from sshgame.backend.backend import Backend
from sshgame.backend.core.context import Context
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.session.admission import SERVER_RESTARTING
from sshgame.durations import MINUTE
from sshgame.gateway.channel import BaseChannel
from sshgame.gateway.limiter import ConnectionLimiter, ConnectionSlot
from sshgame.gateway.listening import Acceptor
from sshgame.gateway.policy import AccessPolicy
from sshgame.gateway.visit import Identity, Visit

FAREWELL_SECONDS = 2
LONGEST_FAREWELL_SECONDS = 30
# Left alone, the kernel would hold megabytes of stale frames for a client that does not read.
KERNEL_OUTPUT_BYTES = 64 * 1024
log = logging.getLogger(__name__)

LOG_LINES = Quota("log lines", (Rate(600, 10 * MINUTE, Per.ADDRESS),))
"""For each level, so that a flood of visits hides no refusal from fail2ban."""
LIMIT_WARNINGS = Quota("warnings of the limit", (Rate(1, 10 * MINUTE, Per.ADDRESS),))

LIMITED = "log_limited"
NOTICES = "notices"
"""These name no address, and all share one quota."""


class Gateway:
    def __init__(self, backend: Backend, policy: AccessPolicy, own_name: str) -> None:
        self.backend = backend
        self.policy = policy
        self.policy_changed = asyncio.Event()
        self.own_name = own_name
        """The machine's, for invitations."""
        self.limiter = ConnectionLimiter(backend.context)
        self.on_close = ExitStack()
        """What stops the ways in from taking new clients."""
        self.on_close.enter_context(logs.filtered(partial(may_log, backend.context)))
        self._tasks: set[asyncio.Task[None]] = set()

    def set_policy(self, policy: AccessPolicy) -> None:
        """Also ends the sessions of those whom it does not admit."""
        self.policy = policy
        self.policy_changed.set()
        for session in tuple(self.backend.sessions.values()):
            if objection := policy.objection(session.visitor.key):
                session.end(objection)

    def accept(self, listener: socket.socket, accepted: Callable[[socket.socket], None]) -> None:
        """Pass on each client of this socket, which is closed with the gateway."""
        self.on_close.callback(Acceptor(listener, accepted).close)

    def attach(
        self,
        client: socket.socket,
        protocol: asyncio.BaseProtocol,
        slot: ConnectionSlot | None = None,
    ) -> None:
        """Give an accepted socket to the protocol. If that fails, the slot is released."""

        async def connect() -> None:
            try:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_OUTPUT_BYTES)
                await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, client)
            except OSError:
                client.close()
                if slot:
                    slot.release()

        self.spawn(connect())

    def start_command(self, identity: Identity, channel: BaseChannel, command_line: str) -> None:
        """Run the command to its end, and then close the channel."""
        visit = Visit(self.backend, self.limiter, self.policy, identity, channel)
        self.spawn(visit.run(command_line))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run it in a task that the gateway waits for as it closes."""
        task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Tell everyone, give their terminals back, and hang up on those who do not leave."""
        self.on_close.close()
        for slot in tuple(self.limiter.pending):
            slot.close(SERVER_RESTARTING)
        self.backend.end_sessions()
        await self._wait_for_visits()
        if self.limiter.slots:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.limiter.emptied.wait(), FAREWELL_SECONDS / 2)
        for slot in tuple(self.limiter.slots):
            slot.close(SERVER_RESTARTING)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=FAREWELL_SECONDS / 2)

    async def _wait_for_visits(self) -> None:
        """Screens close side by side, so on a busy machine none may be done for many seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_FAREWELL_SECONDS):
                while self._tasks:
                    patience = FAREWELL_SECONDS + len(self._tasks) / 20
                    ended, _ = await asyncio.wait(self._tasks, timeout=patience)
                    if not ended:
                        return


def may_log(context: Context, record: logging.LogRecord) -> bool:
    """Limit the log lines that one address causes. Metrics and `admin events` still get all."""
    address = NOTICES if record.msg == "notice" else getattr(record, "fields", {}).get("address")
    if address is None or record.msg == LIMITED:
        return True
    owner = WorkOwner.of(address, 0, 0, context.settings.limits)
    if context.quotas.take(LOG_LINES, owner, record.levelno):
        return True
    if context.quotas.take(LIMIT_WARNINGS, owner):
        log.warning(LIMITED, extra={"fields": {"address": address}})
    return False
