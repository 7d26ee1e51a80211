"""Emptying the write-ahead log after an erasure. secure_delete does not reach its old pages."""

import sqlite3
import time
from contextlib import suppress

FIRST_WAIT_SECONDS = 0.02
"""Long enough for this server's own readers, and too short for a player to notice."""
RETRY_SECONDS = 0.25


class Scrubber:
    """A reader, such as a backup, pins the log. Moves do not wait for it: this tries again."""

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
