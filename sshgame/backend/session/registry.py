"""The sessions on this server, to which the operator's messages come from any server."""

from sshgame.backend.accounts.erasure import remove_session
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.tasks import Refresher
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.lobby.rooms import hold_room
from sshgame.backend.session.events import Announcement, SessionEvent
from sshgame.backend.session.session import Session
from sshgame.store import Transaction, service
from sshgame.store.pubsub import NOTICES


class SessionRegistry:
    def __init__(self, context: Context) -> None:
        self.sessions: dict[int, Session] = {}
        self.closing = False
        self._context = context
        self._announcements = Refresher(context.tasks, self._pass_on_announcements)
        self._last_announced = 0

    async def start(self) -> None:
        """Pass on the announcements that are made from now. Raises CannotSave."""
        self._last_announced = await self._context.database.read(service.last_notice)
        self._context.pubsub.subscribe(NOTICES, self._announcements.request)

    def stop(self) -> None:
        self._context.pubsub.unsubscribe(NOTICES, self._announcements.request)

    async def _pass_on_announcements(self) -> None:
        last = self._last_announced
        notices = await self._context.database.read(lambda tx: service.notices_after(tx, last))
        for number, text in notices.items():
            self._last_announced = number
            self.broadcast(Announcement(text))

    def broadcast(self, event: SessionEvent) -> None:
        for session in tuple(self.sessions.values()):
            session.notify(event)

    def end_all(self, reason: str) -> None:
        self.closing = True
        for session in tuple(self.sessions.values()):
            session.end(reason, stopping=True)

    def ended(self, session_id: int) -> None:
        session = self.sessions.pop(session_id)
        # When closing, they are removed from the store together with the server.
        if not self.closing:
            # A phone drops its connection while its owner pastes the room's link elsewhere.
            self.remove_from_store(session.work.owner, holds_room=session.visitor.in_browser)

    def remove_from_store(self, owner: WorkOwner, *, holds_room: bool = False) -> None:
        """In the background, and however long the database is unavailable."""
        context, session_id = self._context, owner.connection

        def work(tx: Transaction, now: float) -> None:
            if holds_room:
                tx.lock(LOBBY_LOCK)
                hold_room(tx, session_id, now)
            remove_session(tx, session_id, now)

        async def remove() -> None:
            async with context.queues.lobby_writes.place(owner):
                now = (await context.for_transaction()).play_time
                await context.database.write(lambda tx: work(tx, now))
            context.ended_sessions.discard(session_id)

        context.ended_sessions.add(session_id)
        context.database.retry_until_stored(remove)
