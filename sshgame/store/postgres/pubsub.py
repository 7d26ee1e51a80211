"""Notifications between servers. A topic is a channel, so a server hears only what it asks for."""

import asyncio
import logging
import os
import secrets
import socket
from contextlib import suppress
from itertools import islice

import psycopg
from psycopg import pq, sql

from sshgame.store.postgres.connection import ConnectionInfo
from sshgame.store.pubsub import PubSub, Subscriber

log = logging.getLogger(__name__)

PING_SECONDS = 2.0
ANSWER_SECONDS = 5.0
RETRY_SECONDS = 0.25
TOPICS_AT_ONCE = 100


class _Listener:
    """Drives libpq from the event loop, since psycopg cannot hear while it waits to speak."""

    def __init__(self, connection: pq.abc.PGconn, pubsub: "PostgresPubSub") -> None:
        self._connection = connection
        self._pubsub = pubsub
        self._answered = asyncio.Event()
        self._failure: psycopg.Error | None = None
        self._loop = asyncio.get_running_loop()
        # libpq closes its socket when it fails, and the number may be reused before we hear.
        self._watched = socket.socket(fileno=os.dup(connection.socket))
        self._loop.add_reader(self._watched, self._read)

    def close(self) -> None:
        self._loop.remove_reader(self._watched)
        self._watched.close()
        self._connection.finish()

    async def execute(self, script: bytes) -> None:
        self._answered.clear()
        if not self._failure:
            self._connection.send_query(script)
            async with asyncio.timeout(ANSWER_SECONDS):
                while self._connection.flush():
                    await asyncio.sleep(0.01)
                await self._answered.wait()
        if self._failure:
            raise self._failure

    def _read(self) -> None:
        connection = self._connection
        try:
            connection.consume_input()
            while not connection.is_busy():
                if (result := connection.get_result()) is None:
                    self._answered.set()
                    break
                if result.status == pq.ExecStatus.FATAL_ERROR:
                    raise psycopg.OperationalError(result.error_message.decode(errors="replace"))
        except psycopg.Error as error:
            self._failure = error
            self._loop.remove_reader(self._watched)
            self._answered.set()
            self._pubsub.wake_up.set()
            return
        while notice := connection.notifies():
            version, _, origin = notice.extra.decode().partition(" ")
            if origin != self._pubsub.origin:
                self._pubsub.deliver(notice.relname.decode(), int(version or 0))


class PostgresPubSub(PubSub):
    """A subscriber is told to look again once LISTEN has taken effect, and after any gap."""

    def __init__(self, info: ConnectionInfo) -> None:
        super().__init__()
        self.origin = secrets.token_hex(6)
        """Marks this server's own notifications, which it has delivered already."""
        self.wake_up = asyncio.Event()
        self._info = info
        self._changed: dict[str, None] = {}

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        super().subscribe(topic, subscriber)
        self._note(topic)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        super().unsubscribe(topic, subscriber)
        if topic not in self._subscribers:
            self._note(topic)

    def _note(self, topic: str) -> None:
        self._changed[topic] = None
        self.wake_up.set()

    async def listen(self) -> None:
        """Run until cancelled."""
        while True:
            with suppress(psycopg.Error, OSError):
                connection = await psycopg.AsyncConnection.connect(**self._info.arguments)
                listener = _Listener(connection.pgconn, self)
                try:
                    await self._track_subscriptions(listener)
                except (psycopg.Error, TimeoutError) as error:
                    cause = self._info.explain(error) or "no answer"
                    log.warning("hints_lost", extra={"fields": {"cause": cause}})
                finally:
                    listener.close()
            self._changed.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _track_subscriptions(self, listener: _Listener) -> None:
        self._changed = dict.fromkeys(self._subscribers)
        while True:
            self.wake_up.clear()
            topics = list(islice(self._changed, TOPICS_AT_ONCE))
            for topic in topics:
                del self._changed[topic]
            # With no topics the script is empty, and serves as a ping.
            await listener.execute(
                sql.SQL(";").join(map(self._command, topics)).as_string().encode()
            )
            for topic in topics:
                self.deliver(topic)
            if not self._changed:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await self.wake_up.wait()

    def _command(self, topic: str) -> sql.Composed:
        verb = sql.SQL("LISTEN {}" if topic in self._subscribers else "UNLISTEN {}")
        return verb.format(sql.Identifier(topic))
