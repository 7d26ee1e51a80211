"""The thread that runs transactions on one SQLite connection, and wipes its log."""

import asyncio
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from sshgame.store.base import DatabaseUnavailable, T, Transaction
from sshgame.store.pubsub import PubSub
from sshgame.store.sqlite.files import OpenFiles

FIRST_WAIT_SECONDS = 0.02
"""Long enough for this server's own readers, and too short for a player to notice."""
RETRY_SECONDS = 0.25
LARGEST_BATCH = 64


class SqliteTransaction(Transaction):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.published: list[tuple[str, int]] = []
        self.scrubbing = False

    def run(self, sql: str, *parameters: object) -> int:
        return self._connection.execute(sql, parameters).rowcount

    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]:
        return self._connection.execute(sql, parameters).fetchall()

    def run_script(self, script: str) -> None:
        # sqlite3's own executescript would commit the transaction first.
        statement = ""
        for piece in script.split(";"):
            statement += piece + ";"
            if sqlite3.complete_statement(statement):
                self._connection.execute(statement).fetchall()
                statement = ""
        # What is left either ends in a comment, or is unfinished and will raise.
        self._connection.execute(statement.removesuffix(";")).fetchall()

    def lock(self, name: str) -> None:
        """SQLite has one writer at a time, so every write excludes every other already."""

    def publish(self, topic: str, version: int = 0) -> None:
        self.published.append((topic, version))

    def scrub(self) -> None:
        self.scrubbing = True

    def database_bytes(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def now(self) -> float:
        return time.time()


class Scrubber:
    """Empties the write-ahead log after an erasure. secure_delete does not reach its old pages.

    A reader, such as a backup, pins the log. Moves do not wait for it: this tries again.
    """

    def __init__(self, connection: sqlite3.Connection, usual_wait: float, *, due: bool) -> None:
        self._connection = connection
        self._usual_wait = usual_wait
        self._retry_at = time.monotonic() if due else None

    @property
    def seconds_to_retry(self) -> float | None:
        """None if nothing is left to wipe."""
        return None if self._retry_at is None else max(0.0, self._retry_at - time.monotonic())

    def scrub(self) -> None:
        self._attempt(FIRST_WAIT_SECONDS if self._retry_at is None else 0)

    def retry_if_due(self) -> None:
        if self.seconds_to_retry == 0:
            self._attempt(0)

    def _attempt(self, wait: float) -> None:
        self._retry_at = time.monotonic() + RETRY_SECONDS
        self._wait_for_locks(wait)
        with suppress(sqlite3.Error):
            # A checkpoint that cannot finish raises nothing. It says so in its row.
            busy, _, _ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                self._retry_at = None
        self._wait_for_locks(self._usual_wait)

    def _wait_for_locks(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    urgent: bool
    result: Any = None
    error: BaseException | None = None
    published: Sequence[tuple[str, int]] = ()
    scrubbing: bool = False


class ConnectionThread:
    """A thread with a connection. Jobs that queue up together share one commit, and one fsync."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        begin: str,
        pubsub: PubSub,
        scrubber: Scrubber | None = None,
        files: OpenFiles | None = None,
    ) -> None:
        self._connection = connection
        self._begin = begin
        self._pubsub = pubsub
        self._scrubber = scrubber
        self._files = files
        self._loop = asyncio.get_running_loop()
        self._urgent: deque[_Job] = deque()
        self._ordinary: deque[_Job] = deque()
        self._woken = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def submit(
        self, work: Callable[[Transaction], T], *, urgent: bool = False
    ) -> asyncio.Future[T]:
        """Queue the work, and return its future result. Raises DatabaseUnavailable once closed."""
        if self._closed:
            raise DatabaseUnavailable("the database is closed")
        job = _Job(work, self._loop.create_future(), urgent)
        queue = self._urgent if urgent else self._ordinary
        queue.append(job)
        self._woken.set()
        return job.future

    async def close(self) -> None:
        self._closed = True
        self._woken.set()
        await asyncio.to_thread(self._thread.join)

    def _serve(self) -> None:
        scrubber = self._scrubber
        with closing(self._connection):
            while not self._closed or self._urgent or self._ordinary:
                if self._urgent or self._ordinary:
                    self._serve_batch()
                else:
                    self._woken.wait(scrubber.seconds_to_retry if scrubber else None)
                    self._woken.clear()
                if scrubber:
                    scrubber.retry_if_due()

    def _serve_batch(self) -> None:
        batch: list[_Job] = []
        try:
            if self._files:
                self._files.check()
            self._transact(batch)
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            # One failure answers everything that was waiting, so work never piles up.
            for queue in (self._urgent, self._ordinary):
                while queue:
                    batch.append(queue.popleft())
            for job in batch:
                job.error, job.published = DatabaseUnavailable(str(error)), ()
        if self._scrubber and any(job.scrubbing for job in batch):
            self._scrubber.scrub()
        self._loop.call_soon_threadsafe(self._report, batch)

    def _transact(self, batch: list[_Job]) -> None:
        """Run one transaction, adding each job to `batch` as it is begun."""
        connection = self._connection
        connection.execute(self._begin)
        for job in self._next_jobs():
            batch.append(job)
            # The first needs no savepoint, since it has nothing before it to keep.
            if len(batch) > 1:
                connection.execute("SAVEPOINT job")
            if self._attempt(job):
                continue
            if len(batch) == 1:
                connection.execute("ROLLBACK")
                return
            connection.execute("ROLLBACK TO job")
        connection.execute("COMMIT")

    def _next_jobs(self) -> Iterator[_Job]:
        """An urgent job shares its commit with one more ordinary job, so that those never stop."""
        for _ in range(min(len(self._ordinary), LARGEST_BATCH)):
            yield self._ordinary.popleft()
            if self._urgent:
                break
        for _ in range(min(len(self._urgent), LARGEST_BATCH)):
            yield self._urgent.popleft()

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
        # Urgent jobs come last in a batch, and their callers are woken first.
        for job in sorted(batch, key=lambda job: not job.urgent):
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
        for job in batch:
            for topic, version in job.published:
                self._loop.call_soon(self._pubsub.deliver, topic, version)
