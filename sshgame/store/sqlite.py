"""The embedded store: one SQLite file, owned by one server."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from sshgame.store import migrations
from sshgame.store.base import CannotOpen, Store, T, Transaction, Unavailable
from sshgame.store.hints import Hints
from sshgame.store.sqlite_file import Ownership, inspect

LOCK_WAIT_SECONDS = 1.0
LARGEST_BATCH = 64


class SqliteTransaction(Transaction):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.hints: list[tuple[str, int]] = []
        self.scrubbing = False

    def run(self, sql: str, *parameters: object) -> int:
        return self._connection.execute(sql, parameters).rowcount

    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]:
        return self._connection.execute(sql, parameters).fetchall()

    def lock(self, name: str) -> None:
        """SQLite has one writer at a time, so every write excludes every other already."""

    def hint(self, topic: str, version: int = 0) -> None:
        self.hints.append((topic, version))

    def scrub(self) -> None:
        self.scrubbing = True

    def now(self) -> float:
        return time.time()


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None
    hints: Sequence[tuple[str, int]] = ()
    scrubbing: bool = False


class _Worker:
    """A thread with a connection. Jobs that queue up together share one commit, and one fsync."""

    def __init__(self, connection: sqlite3.Connection, begin: str, hints: Hints) -> None:
        self._connection = connection
        self._begin = begin
        self._hints = hints
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        if self._closed:
            raise Unavailable("the database is closed")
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
                job.error, job.hints = Unavailable(str(error)), ()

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
        job.hints, job.scrubbing = tx.hints, tx.scrubbing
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
            for topic, version in job.hints:
                self._loop.call_soon(self._hints.deliver, topic, version)


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path) -> None:
        """Open or make the database. Raises CannotOpen, leaving the file as it was."""
        self.path = path
        self.hints = Hints()
        self._ownership = Ownership(path)
        try:
            inspect(path, thoroughly=not self._ownership.unchanged_since_clean_close())
            writer, reader = self._connect_and_migrate()
        except BaseException:
            self._ownership.release(clean=False)
            raise
        self._writer = _Worker(writer, "BEGIN IMMEDIATE", self.hints)
        self._reader = _Worker(reader, "BEGIN", self.hints)

    def _connect_and_migrate(self) -> tuple[sqlite3.Connection, sqlite3.Connection]:
        try:
            if not self.path.exists():
                self.path.touch(0o600)
            writer, reader = (
                sqlite3.connect(
                    self.path,
                    timeout=LOCK_WAIT_SECONDS,
                    isolation_level=None,
                    check_same_thread=False,
                )
                for _ in range(2)
            )
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync does not reach the disk.
            writer.execute("PRAGMA fullfsync = ON")
            # An erased player's data must not linger in free pages.
            writer.execute("PRAGMA secure_delete = ON")
            reader.execute("PRAGMA query_only = ON")
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                tx = SqliteTransaction(writer)
                migrations.migrate(tx, str(self.path), clustered="WITHOUT ROWID")
        except (sqlite3.Error, OSError) as error:
            raise CannotOpen(
                f"Cannot write {self.path}: {error}. Check its permissions, the free space, "
                "and that no other program has it locked."
            ) from error
        return writer, reader

    async def write(self, work: Callable[[Transaction], T]) -> T:
        return await self._writer.submit(work)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._reader.submit(work)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._ownership.release(clean=True)
