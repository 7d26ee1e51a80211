"""Passing the operator's messages, from any server, to this server's sessions."""

from collections.abc import Callable

from sshgame.backend.core.context import Context
from sshgame.backend.core.tasks import Refresher
from sshgame.backend.session.events import Announcement, SessionEvent
from sshgame.store import service
from sshgame.store.pubsub import NOTICES


class Announcements:
    def __init__(self, context: Context, broadcast: Callable[[SessionEvent], None]) -> None:
        self._context = context
        self._broadcast = broadcast
        self._refresher = Refresher(context.tasks, self._read)
        self._last_number = 0

    async def start(self) -> None:
        """Pass on those that are made from now. Raises CannotSave."""
        self._last_number = await self._context.database.read(service.last_notice)
        self._context.pubsub.subscribe(NOTICES, self._refresher.request)

    def stop(self) -> None:
        self._context.pubsub.unsubscribe(NOTICES, self._refresher.request)

    async def _read(self) -> None:
        last = self._last_number
        notices = await self._context.database.read(lambda tx: service.notices_after(tx, last))
        for number, text in notices.items():
            self._last_number = number
            self._broadcast(Announcement(text))
