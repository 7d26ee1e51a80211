"""The embedded store: one SQLite file, owned by one server."""

import shutil
import sqlite3
from collections.abc import Callable
from pathlib import Path

from sshgame.store import migrations
from sshgame.store.base import CannotOpen, Store, T, Transaction
from sshgame.store.pubsub import PubSub
from sshgame.store.sqlite.files import DatabaseLock, OpenFiles, check_integrity, refuse_if_moved
from sshgame.store.sqlite.thread import ConnectionThread, Scrubber, SqliteTransaction

LOCK_WAIT_SECONDS = 1.0


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path) -> None:
        """Open or make the database. Raises CannotOpen, leaving the file as it was."""
        self.path = path
        self.pubsub = PubSub()
        refuse_if_moved(path)
        self._lock = DatabaseLock(path)
        # An earlier run may have ended before it could wipe what it had erased.
        log_was_left = Path(f"{path.resolve()}-wal").exists()
        try:
            check_integrity(path, thoroughly=not self._lock.unchanged_since_clean_close())
            writer, reader, slow_reader = self._connect_and_migrate()
        except BaseException:
            self._lock.release(clean=False)
            raise
        scrubber = Scrubber(writer, LOCK_WAIT_SECONDS, due=log_was_left)
        self._writer = ConnectionThread(
            writer, "BEGIN IMMEDIATE", self.pubsub, scrubber, OpenFiles(path)
        )
        self._reader = ConnectionThread(reader, "BEGIN", self.pubsub)
        self._slow_reader = ConnectionThread(slow_reader, "BEGIN", self.pubsub)

    def free_bytes(self) -> float:
        try:
            return shutil.disk_usage(self.path.resolve().parent).free
        except OSError:
            # The folder has gone, which the next write reports.
            return super().free_bytes()

    def _connect_and_migrate(self) -> tuple[sqlite3.Connection, ...]:
        try:
            if not self.path.exists():
                self.path.touch(0o600)
            writer, *readers = (
                sqlite3.connect(
                    self.path,
                    timeout=LOCK_WAIT_SECONDS,
                    isolation_level=None,
                    check_same_thread=False,
                )
                for _ in range(3)
            )
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync does not reach the disk.
            writer.execute("PRAGMA fullfsync = ON")
            # An erased player's data must not linger in free pages.
            writer.execute("PRAGMA secure_delete = ON")
            for reader in readers:
                reader.execute("PRAGMA query_only = ON")
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                tx = SqliteTransaction(writer)
                migrations.migrate(tx, str(self.path), "sqlite")
        except (sqlite3.Error, OSError) as error:
            raise CannotOpen(
                f"Cannot write {self.path}: {error}. Check its permissions, the free space, "
                "and that no other program has it locked."
            ) from error
        return writer, *readers

    async def write(self, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        return await self._writer.submit(work, urgent=urgent)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._reader.submit(work)

    async def slow_read(self, work: Callable[[Transaction], T]) -> T:
        return await self._slow_reader.submit(work)

    async def close(self) -> None:
        await self._slow_reader.close()
        await self._reader.close()
        await self._writer.close()
        self._lock.release(clean=True)
