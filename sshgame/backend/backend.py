"""One server's backend: it builds the parts, starts and stops them, and lets connections in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom
from typing import TypeVar

from sshgame.ai import Pool
from sshgame.backend.accounts.visitor import Visitor
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.hooks import SERVER_STARTED, SERVER_STOPPING, import_all
from sshgame.backend.core.play_time import SystemClock
from sshgame.backend.core.tasks import Tasks
from sshgame.backend.scheduler import Scheduler
from sshgame.backend.services import BackendServices
from sshgame.backend.session.admission import BOTS_ARE_OFF, SERVER_RESTARTING, Admission
from sshgame.backend.session.events import ServiceChanged, SessionEvent
from sshgame.backend.session.failover import Failover
from sshgame.backend.session.registry import SessionRegistry
from sshgame.backend.session.session import Session
from sshgame.config import Settings
from sshgame.store import Store, Transaction, service

T = TypeVar("T")

CLOSING_SECONDS = 3


class Backend(BackendServices):
    """The caller opens the store and the pool, and closes them after `close`."""

    def __init__(
        self,
        store: Store,
        pool: Pool,
        settings: Settings,
        *,
        system_clock: SystemClock | None = None,
        random: Random | None = None,
    ) -> None:
        import_all("sshgame.backend")
        # Set-ups are shown after a match, and must not let anyone foresee the next.
        random = random or SystemRandom()
        context = Context(store, pool, settings, system_clock or SystemClock(), random)
        super().__init__(context)
        self.store = store
        self.tasks = context.tasks
        self.server_id = context.heartbeat.server_id
        self.scheduler = Scheduler(context)
        self._registry = SessionRegistry(context)
        self._admission = Admission(context, self._registry)
        self._failover = Failover(context, self._registry, self.matches.spectator_counts)
        self._scheduler_task = Tasks()
        context.heartbeat.has_sessions = lambda: bool(self.sessions)
        context.heartbeat.after_beat = self._failover.after_beat
        context.database.on_availability = self._availability_changed

    async def start(self, *, ticking: bool = True) -> None:
        """Raises Refusal if the store is down. Without `ticking`, the caller ticks `scheduler`."""
        await self.beat()
        await self._registry.start()
        for subscriber in SERVER_STARTED:
            subscriber(self.context)
        if ticking:
            self._scheduler_task.spawn(self.scheduler.run())

    def end_sessions(self, reason: str = SERVER_RESTARTING) -> None:
        """The first step of stopping: tell everyone, and let nobody else in."""
        self._registry.end_all(reason)

    def end_bots_if_off(self) -> None:
        """For after a reload: a bot may stay connected for ever."""
        for session in tuple(self.sessions.values()):
            if session.bot and not self.settings.bots:
                session.end(BOTS_ARE_OFF)

    async def close(self) -> None:
        """End every session, and take this server out of the store."""
        self.end_sessions()
        await self._scheduler_task.cancel()
        await self.tasks.cancel()
        self._registry.stop()
        # If this fails, the next server to beat does it.
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                for subscriber in SERVER_STOPPING:
                    await subscriber(self.context)
                await self.beat()
                await self.write(lambda tx: service.expire_server(tx, self.server_id))
                await self._failover.remove_server(self.server_id)
        await self.tasks.cancel()

    async def enter(self, visitor: Visitor) -> Session:
        """Return a new session, which the caller must `end`.

        Raises Refusal for a ban, a limit, or a wrong resume code.
        """
        # Shielded, or a caller cancelled at the wrong moment would leave its session in the store.
        entering = asyncio.ensure_future(self._enter(visitor))
        try:
            return await asyncio.shield(entering)
        except asyncio.CancelledError:
            entering.add_done_callback(_end_unwanted)
            raise

    async def _enter(self, visitor: Visitor) -> Session:
        record = await self._admission.admit(visitor)
        session = Session(self, record, on_end=self._registry.ended)
        self.sessions[session.id] = session
        self.scheduler.wake()
        if self._registry.closing:
            session.end(SERVER_RESTARTING)
        return session

    @property
    def sessions(self) -> dict[int, Session]:
        """Those on this server, by id."""
        return self._registry.sessions

    def call_in_turn(self, address_group: str, callback: Callable[[], None]) -> None:
        """For work that has no session yet. It waits if its address has been busy."""
        self.context.queues.loop.call((address_group, 0, 0), callback)

    def broadcast(self, event: SessionEvent) -> None:
        """Send an event to every session on this server."""
        self._registry.broadcast(event)

    async def beat(self) -> None:
        """Tell the store now that this server is alive. Raises Refusal if that cannot be saved."""
        await self.context.heartbeat.beat()

    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Return the result of a query. Raises Refusal if the store is unavailable."""
        return await self.context.database.read(work)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Return the work's result once stored. Raises Refusal if the store is unavailable."""
        return await self.context.database.write(work)

    def _availability_changed(self, available: bool) -> None:
        if not available:
            self.scheduler.wake()
        self.broadcast(ServiceChanged(available))


def _end_unwanted(entering: "asyncio.Future[Session]") -> None:
    if not entering.cancelled() and entering.exception() is None:
        entering.result().end("The connection was lost.")
