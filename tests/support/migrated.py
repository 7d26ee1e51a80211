"""An SQLite file that is up to date already. Migrating one costs more than most tests do."""

import sqlite3
from contextlib import closing
from functools import cache

from sshgame.store import migrations
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite.thread import SqliteTransaction


@cache
def _empty_file():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        migrations.migrate(SqliteTransaction(database), "the template", "sqlite")
        return database.serialize()


async def open_migrated(path):
    """Open an SQLite store, which begins as a copy of an empty one."""
    if not path.exists():
        path.touch(0o600)
        path.write_bytes(_empty_file())
    store = SqliteStore(path)
    # As in the tests' PostgreSQL. Waiting for the disk would take half of a backend test's time.
    store._writer._connection.execute("PRAGMA synchronous = OFF")
    return store
