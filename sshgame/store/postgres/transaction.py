"""One PostgreSQL transaction, in few round trips.

A statement whose answer nobody needs waits, and travels with the next. So a move takes two trips.
"""

import asyncio
import hashlib
import os
import re
import socket
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from psycopg import ClientCursor
from psycopg.pq import TransactionStatus

from sshgame.store.base import Query, Transaction, placeholders

READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"

Cursor = ClientCursor[tuple[Any, ...]]
Notification = tuple[str, int]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
WATCH_SECONDS, SILENT_WATCHES = 0.25, 11


def storable(value: object) -> object:
    """As SQLite would take it: enums and booleans by value. No text may be refused."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", str(value))
    return int(value) if isinstance(value, int) else value


@lru_cache(maxsize=512)
def _translate(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


class PostgresTransaction(Transaction):
    def __init__(
        self, cursor: Cursor, begin: str, before_first_lock: Callable[[str], None] | None = None
    ) -> None:
        """`before_first_lock` is called if the work's very first step is to take a lock."""
        self.published: dict[Notification, None] = {}
        self.trips = 0
        self.waiting = False
        """For PostgreSQL's answer, just now."""
        self.committing = self.cut_off = False
        self._cursor = cursor
        self._before_first_lock = before_first_lock
        self._held_back = [begin]
        self._locks: set[str] = set()

    def _bind(self, sql: str, parameters: Iterable[object]) -> str:
        return self._cursor.mogrify(_translate(sql), [storable(each) for each in parameters])

    def _send(self, *statements: str) -> Cursor:
        """Leave the cursor on the result of the first of `statements`."""
        earlier = len(self._held_back)
        script, self._held_back = ";".join((*self._held_back, *statements)), []
        self.trips += 1
        self.waiting = True
        try:
            self._cursor.execute(script.encode())
        finally:
            self.waiting = False
        for _ in range(earlier):
            self._cursor.nextset()
        return self._cursor

    def run(self, sql: str, *parameters: object) -> int:
        return self._send(self._bind(sql, parameters)).rowcount

    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]:
        return self._send(self._bind(sql, parameters)).fetchall()

    def run_script(self, script: str) -> None:
        self._send(script)

    def results(self, *queries: Query) -> list[Sequence[tuple[Any, ...]]]:
        cursor = self._send(*(self._bind(*query) for query in queries))
        found: list[Sequence[tuple[Any, ...]]] = []
        for _ in queries:
            found.append(cursor.fetchall())
            cursor.nextset()
        return found

    def insert(self, table: str, row: Sequence[object]) -> None:
        marks = placeholders(row)
        self._held_back.append(self._bind(f"INSERT INTO {table} VALUES ({marks})", row))

    def lock(self, name: str) -> None:
        if self._before_first_lock and not self.trips and len(self._held_back) == 1:
            self._before_first_lock(name)
        if name not in self._locks:
            self._locks.add(name)
            digest = hashlib.sha256(f"sshgame {name}".encode()).digest()
            self._held_back.append(f"SELECT pg_advisory_xact_lock({int.from_bytes(digest[:7])})")

    def publish(self, topic: str, version: int = 0) -> None:
        self.published[topic, version] = None

    def scrub(self) -> None:
        """PostgreSQL's own vacuum and log recycling do that, in their own time."""

    def database_bytes(self) -> int:
        return int(self.value("SELECT pg_database_size(current_database())"))

    def now(self) -> float:
        return float(self.value("SELECT date_part('epoch', clock_timestamp())"))

    def commit(self, origin: str = "") -> None:
        # NOTIFY holds one lock, for all of PostgreSQL, until its transaction is on disk. Sent
        # just after the commit it has nothing to flush, so commits still share their fsyncs.
        notices = [
            self._bind("SELECT pg_notify(?, ?)", (topic, f"{version} {origin}"))
            for topic, version in self.published
        ]
        self.committing = True
        self._send("COMMIT", *notices)

    def abandon(self) -> None:
        """Roll back whatever is not committed."""
        status = self._cursor.connection.pgconn.transaction_status
        if status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
            self._held_back = []
            self._send("ROLLBACK")


class Watchdog:
    """Cuts a connection on which PostgreSQL has gone silent, which frees its thread."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._sockets: dict[PostgresTransaction, socket.socket] = {}

    @contextmanager
    def watching(self, tx: PostgresTransaction, descriptor: int) -> Iterator[None]:
        # A copy, because libpq may close its own, and the number may then be a player's.
        with socket.socket(fileno=os.dup(descriptor)) as copy:
            with self._guard:
                self._sockets[tx] = copy
            try:
                yield
            finally:
                with self._guard:
                    del self._sockets[tx]

    async def run(self) -> None:
        """Counts its own rounds and not seconds, so a stalled server does not blame PostgreSQL."""
        silent: dict[tuple[PostgresTransaction, int], int] = {}
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            with self._guard:
                trips = [(tx, tx.trips) for tx in self._sockets if tx.waiting]
                silent = {trip: silent.get(trip, 0) + 1 for trip in trips}
                for (tx, _), rounds in silent.items():
                    if rounds > SILENT_WATCHES:
                        tx.cut_off = True
                        with suppress(OSError):
                            self._sockets[tx].shutdown(socket.SHUT_RDWR)
