"""The embedded store: one SQLite file, owned by one server."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from sshgame.store import migrations
from sshgame.store.base import CannotOpen, Store, T, Transaction
from sshgame.store.pubsub import PubSub
from sshgame.store.sqlite.integrity import check_integrity
from sshgame.store.sqlite.lock import DatabaseLock
from sshgame.store.sqlite.thread import ConnectionThread
from sshgame.store.sqlite.transaction import SqliteTransaction

LOCK_WAIT_SECONDS = 1.0


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path) -> None:
        """Open or make the database. Raises CannotOpen, leaving the file as it was."""
        self.path = path
        self.pubsub = PubSub()
        self._lock = DatabaseLock(path)
        try:
            check_integrity(path, thoroughly=not self._lock.unchanged_since_clean_close())
            writer, reader = self._connect_and_migrate()
        except BaseException:
            self._lock.release(clean=False)
            raise
        self._writer = ConnectionThread(writer, "BEGIN IMMEDIATE", self.pubsub)
        self._reader = ConnectionThread(reader, "BEGIN", self.pubsub)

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
                migrations.migrate(tx, str(self.path), "sqlite")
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
        self._lock.release(clean=True)
