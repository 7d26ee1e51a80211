"""Cuts a connection on which PostgreSQL has gone silent, which frees its thread."""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sshgame.store.postgres.transaction import PostgresTransaction

WATCH_SECONDS, SILENT_WATCHES = 0.25, 11


class Watchdog:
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
