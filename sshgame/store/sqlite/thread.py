"""The thread that runs transactions on one SQLite connection."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from sshgame.store.base import DatabaseUnavailable, T, Transaction
from sshgame.store.pubsub import PubSub
from sshgame.store.sqlite.transaction import SqliteTransaction

LARGEST_BATCH = 64


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None
    published: Sequence[tuple[str, int]] = ()
    scrubbing: bool = False


class ConnectionThread:
    """A thread with a connection. Jobs that queue up together share one commit, and one fsync."""

    def __init__(self, connection: sqlite3.Connection, begin: str, pubsub: PubSub) -> None:
        self._connection = connection
        self._begin = begin
        self._pubsub = pubsub
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        if self._closed:
            raise DatabaseUnavailable("the database is closed")
        job = _Job(work, self._loop.create_future())
        self._jobs.put(job)
        return job.future

    async def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _serve(self) -> None:
        with closing(self._connection):
            while self._serve_batch():
                pass

    def _serve_batch(self) -> bool:
        queued = [self._jobs.get()]
        while len(queued) < LARGEST_BATCH and not self._jobs.empty():
            queued.append(self._jobs.get())
        if batch := [job for job in queued if job]:
            self._transact(batch)
            if any(job.scrubbing for job in batch):
                # secure_delete does not reach the earlier versions of a page in the log.
                with suppress(sqlite3.Error):
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._loop.call_soon_threadsafe(self._report, batch)
        return len(batch) == len(queued)

    def _transact(self, batch: list[_Job]) -> None:
        connection = self._connection
        try:
            connection.execute(self._begin)
            if len(batch) == 1:
                connection.execute("COMMIT" if self._attempt(batch[0]) else "ROLLBACK")
                return
            for job in batch:
                connection.execute("SAVEPOINT job")
                if not self._attempt(job):
                    connection.execute("ROLLBACK TO job")
            connection.execute("COMMIT")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                connection.rollback()
            for job in batch:
                job.error, job.published = DatabaseUnavailable(str(error)), ()

    def _attempt(self, job: _Job) -> bool:
        tx = SqliteTransaction(self._connection)
        try:
            job.result = job.work(tx)
        except Exception as error:
            # These two mean that the file failed, not that this job was at fault.
            if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            job.error = error
            return False
        job.published, job.scrubbing = tx.published, tx.scrubbing
        return True

    def _report(self, batch: list[_Job]) -> None:
        for job in batch:
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
        for job in batch:
            for topic, version in job.published:
                self._loop.call_soon(self._pubsub.deliver, topic, version)
