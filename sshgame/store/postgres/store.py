"""The shared store: one PostgreSQL database, used by any number of servers."""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import Any, Self

import psycopg
from psycopg import errors
from psycopg_pool import ConnectionPool, PoolTimeout

from sshgame.store import migrations
from sshgame.store.base import CannotOpen, DatabaseUnavailable, Store, T, Transaction
from sshgame.store.postgres.connection import ConnectionInfo
from sshgame.store.postgres.pubsub import PostgresPubSub
from sshgame.store.postgres.transaction import READ, WRITE, PostgresTransaction, Watchdog

# The pool warns of every failed attempt. An outage is logged once, by whoever meets it.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)

WHERE = "The PostgreSQL database"
URGENT_THREADS, ORDINARY_THREADS, SLOW_THREADS = 3, 4, 1
CONNECTIONS = URGENT_THREADS + ORDINARY_THREADS + SLOW_THREADS
WAITERS_PER_LOCK = 2
ATTEMPTS = CONNECTIONS + 2
"""After a restart, every pooled connection fails once."""
CONNECTION_WAIT_SECONDS = 2.0

# A frozen server loses its locks before those who wait for them give up. The planner's default
# is for spinning disks, and has it read every account to find the names of fifty.
SESSION_SETTINGS = """
    SET idle_in_transaction_session_timeout = 2000; SET statement_timeout = 2500; SET jit = off;
    SET random_page_cost = 1.1;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
FAULTS_OF_THE_WORK = (psycopg.IntegrityError, psycopg.DataError, psycopg.ProgrammingError)
LOST_RACES = (errors.DeadlockDetected, errors.SerializationFailure)


class _TryAgain(Exception):
    """It is certain that nothing was stored."""


class _MustQueue(Exception):
    """The work begins by taking this lock."""


def _queue_first(lock: str) -> None:
    raise _MustQueue(lock)


class PostgresStore(Store):
    """A write that raises DatabaseUnavailable may, rarely, be stored: only its answer was lost."""

    shared = True
    pubsub: PostgresPubSub

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect and migrate. Raises CannotOpen."""
        info = ConnectionInfo(url)
        await asyncio.to_thread(_migrate, info)
        return cls(info)

    def __init__(self, info: ConnectionInfo) -> None:
        self.pubsub = PostgresPubSub(info)
        self._info = info
        self._loop = asyncio.get_running_loop()
        self._urgent = ThreadPoolExecutor(URGENT_THREADS, "postgres-urgent")
        self._ordinary = ThreadPoolExecutor(ORDINARY_THREADS, "postgres")
        self._slow = ThreadPoolExecutor(SLOW_THREADS, "postgres-slow")
        self._pool: ConnectionPool[psycopg.Connection[Any]] = ConnectionPool(
            kwargs=info.arguments,
            min_size=1,
            max_size=CONNECTIONS,
            configure=_configure,
            timeout=CONNECTION_WAIT_SECONDS,
            # Give up soon, so that the next request tries afresh and no back-off builds up.
            reconnect_timeout=CONNECTION_WAIT_SECONDS - 0.5,
            open=True,
        )
        self._lock_queues: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(WAITERS_PER_LOCK)
        )
        self._failed_at, self._failure = -math.inf, ""
        self._doubtful_topics: set[str] = set()
        self._closed = False
        self._watchdog = Watchdog()
        self._tasks = [
            self._loop.create_task(chore, context=Context())
            for chore in (self.pubsub.listen(), self._watchdog.run())
        ]

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._submit(self._ordinary, work, READ, time.monotonic())

    async def slow_read(self, work: Callable[[Transaction], T]) -> T:
        return await self._submit(self._slow, work, READ, time.monotonic())

    async def write(self, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        threads = self._urgent if urgent else self._ordinary
        asked_at = time.monotonic()
        try:
            return await self._submit(threads, work, WRITE, asked_at, _queue_first)
        except _MustQueue as wanted:
            queue = self._lock_queues[str(wanted)]
        # A crowd at one lock waits here, and leaves connections free for others.
        async with queue:
            return await self._submit(self._ordinary, work, WRITE, asked_at)

    async def close(self) -> None:
        self._closed = True
        for threads in (self._urgent, self._ordinary, self._slow):
            await asyncio.to_thread(threads.shutdown)
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await asyncio.to_thread(self._pool.close, 0.5)

    def _submit(
        self,
        threads: ThreadPoolExecutor,
        work: Callable[[Transaction], T],
        begin: str,
        asked_at: float,
        before_first_lock: Callable[[str], None] | None = None,
    ) -> asyncio.Future[T]:
        def run_with_retries() -> T:
            for _ in range(ATTEMPTS):
                # One failure answers everything that was waiting, so work never piles up.
                if asked_at <= self._failed_at:
                    raise DatabaseUnavailable(self._failure)
                with suppress(_TryAgain):
                    return self._attempt(work, begin, before_first_lock)
            raise self._give_up("the transaction failed again and again")

        if self._closed:
            raise DatabaseUnavailable("the database is closed")
        return self._loop.run_in_executor(threads, run_with_retries)

    def _attempt(
        self,
        work: Callable[[Transaction], T],
        begin: str,
        before_first_lock: Callable[[str], None] | None,
    ) -> T:
        try:
            connection = self._pool.getconn()
        except PoolTimeout:
            raise self._give_up("cannot connect to PostgreSQL") from None
        tx = PostgresTransaction(psycopg.ClientCursor(connection), begin, before_first_lock)
        try:
            with self._watchdog.watching(tx, connection.fileno()):
                try:
                    result = work(tx)
                    self._commit(tx)
                finally:
                    with suppress(psycopg.Error):
                        tx.abandon()
        except FAULTS_OF_THE_WORK:
            raise
        except LOST_RACES:
            raise _TryAgain from None
        except (psycopg.Error, OSError) as error:
            if tx.committing:
                self._doubtful_topics.update(topic for topic, _ in tx.published)
            if tx.cut_off:
                raise self._give_up("PostgreSQL does not answer") from None
            if connection.broken and not (tx.committing and begin == WRITE):
                raise _TryAgain from None
            raise self._give_up(self._info.explain(error)) from None
        finally:
            self._pool.putconn(connection)
        return result

    def _commit(self, tx: PostgresTransaction) -> None:
        # A commit whose answer was lost may have been stored and never announced.
        with suppress(KeyError):
            while True:
                tx.publish(self._doubtful_topics.pop())
        tx.commit(self.pubsub.origin)
        for topic, version in tx.published:
            self._loop.call_soon_threadsafe(self.pubsub.deliver, topic, version)

    def _give_up(self, cause: str) -> DatabaseUnavailable:
        self._failure, self._failed_at = cause, time.monotonic()
        return DatabaseUnavailable(cause)


def _configure(connection: psycopg.Connection[Any]) -> None:
    connection.execute(SESSION_SETTINGS)


def _migrate(info: ConnectionInfo) -> None:
    with info.connect() as connection:
        tx = PostgresTransaction(psycopg.ClientCursor(connection), WRITE)
        tx.lock("migrations")
        server_is_up = "SELECT 1 FROM servers, service WHERE next_beat_at > ?"
        if 0 < _format(tx) < migrations.LATEST and tx.row(server_is_up, tx.now()):
            raise CannotOpen(
                "This release changes the database's format, which the servers now running could "
                "not read. Stop them all first. Matches are safe meanwhile, and no clock runs."
            )
        migrations.migrate(tx, WHERE, "postgres")
        tx.commit()


def _format(tx: Transaction) -> int:
    return migrations.stored_version(tx) if tx.value("SELECT to_regclass('migrations')") else 0


def check(url: str) -> None:
    """Raise CannotOpen if the database cannot be reached, or is too new. Changes nothing."""
    with ConnectionInfo(url).connect() as connection:
        tx = PostgresTransaction(psycopg.ClientCursor(connection), READ)
        migrations.refuse_newer(_format(tx), WHERE)


def check_privileges(url: str) -> None:
    """Raise CannotOpen if this user could not make the tables, or change those that are there."""
    with ConnectionInfo(url).connect() as connection:
        allowed = connection.execute(
            "SELECT CASE WHEN to_regclass('migrations') IS NULL"
            " THEN has_schema_privilege(current_schema(), 'CREATE')"
            " ELSE has_table_privilege(to_regclass('migrations'), 'INSERT') END"
        ).fetchone()
        if not (allowed and allowed[0]):
            raise CannotOpen(
                f"PostgreSQL's user {connection.info.user} may not write in that database. "
                "Make it the owner of the database and of its tables."
            )
