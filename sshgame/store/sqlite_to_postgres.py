"""Moving an installation from SQLite to PostgreSQL: all of it, or none."""

import asyncio
import hashlib
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from sshgame.store import migrations
from sshgame.store.base import CannotOpen
from sshgame.store.postgres.connection import ConnectionInfo
from sshgame.store.postgres.store import WHERE
from sshgame.store.postgres.transaction import WRITE, PostgresTransaction, storable
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite.files import check_integrity, mark_as_moved

NEVER_EMPTY = ("migrations", "service")

Rows = Iterable[tuple[object, ...]]
Connecting = Callable[[], AbstractContextManager[None]]


async def copy_to_postgres(
    path: Path, url: str, connecting: Connecting = nullcontext
) -> dict[str, int]:
    """Return how many rows each table has. Raises CannotOpen, leaving the target as it was.

    The connection to PostgreSQL is made inside `connecting()`. The SQLite file is marked as moved.
    """
    destination = ConnectionInfo(url)
    if not path.is_file():
        raise CannotOpen(f"There is no database at {path}. Give its state folder with --state-dir.")
    # Held open, so that no server can start on it meanwhile. Opening also brings it up to date.
    held = SqliteStore(path)
    try:
        counts = await asyncio.to_thread(_copy, path, destination, connecting)
        mark_as_moved(path)
        return counts
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot read {path}: {error}. Nothing was moved.") from error
    except OSError as error:
        raise CannotOpen(
            f"All was copied, but {path} cannot be marked as moved: {error.strerror}. "
            "Move it away, so that no server uses it again."
        ) from error
    finally:
        await held.close()


def _copy(path: Path, destination: ConnectionInfo, connecting: Connecting) -> dict[str, int]:
    check_integrity(path)
    with closing(sqlite3.connect(path)) as source, ExitStack() as stack:
        with connecting():
            connection = stack.enter_context(destination.connect())
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = sorted(name for (name,) in source.execute(listing))
        tx = PostgresTransaction(psycopg.ClientCursor(connection), WRITE)
        migrations.migrate(tx, WHERE, "postgres")
        _require_unused(tx, tables)
        tx.run(f"TRUNCATE {', '.join(tables)}")
        tx.run("SET LOCAL extra_float_digits = 3")
        counts = {table: _copy_table(source, connection, table) for table in tables}
        tx.run(f"ANALYZE {', '.join(tables)}")
        tx.commit()
        return counts


def _require_unused(tx: PostgresTransaction, tables: list[str]) -> None:
    # A heartbeat takes these tables in another order, so find a running server before locking.
    for locked in (False, True):
        if locked:
            tx.run(f"LOCK {', '.join(tables)}")
        for table in tables:
            if table not in NEVER_EMPTY and tx.row(f"SELECT 1 FROM {table} LIMIT 1"):
                raise CannotOpen(
                    f"{WHERE} is in use: it has rows in {table}. Nothing was moved. "
                    "Give the URL of an empty database."
                )


def _copy_table(
    source: sqlite3.Connection, destination: psycopg.Connection[Any], table: str
) -> int:
    everything = f"SELECT * FROM {table}"

    def originals() -> Rows:
        return (tuple(map(storable, row)) for row in source.execute(everything))

    with destination.cursor().copy(
        sql.SQL("COPY {} FROM STDIN").format(sql.Identifier(table))
    ) as copy:
        for row in originals():
            copy.write_row(row)
    count, digest = _summarise(originals())
    with destination.cursor("copied") as copied:
        copied.itersize = 10_000
        if _summarise(copied.execute(everything.encode())) != (count, digest):
            raise CannotOpen(f"The copy of {table} differs from its original. Nothing was moved.")
    return count


def _summarise(rows: Rows) -> tuple[int, int]:
    """A count, and a digest of every value that does not depend on the rows' order."""
    count = digest = 0
    for row in rows:
        count += 1
        digest += int.from_bytes(hashlib.sha256(repr(row).encode()).digest())
    return count, digest
