"""Keeps a second server away from a SQLite file."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from sshgame.store.base import CannotOpen


class DatabaseLock:
    """A lock beside the database, which the kernel frees however its holder dies."""

    def __init__(self, database: Path) -> None:
        """Take the lock. Raises CannotOpen if another server holds it."""
        self._database = database
        lock = Path(f"{database.resolve()}.lock")
        try:
            lock.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise CannotOpen(
                f"Cannot write in {lock.parent}: {error.strerror}. "
                "Mend its permissions, or choose another folder with --state-dir."
            ) from error
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(self._descriptor)
            raise CannotOpen(
                f"Another sshgame server is using {database}. "
                "Stop it, or choose another folder with --state-dir."
            ) from error

    def unchanged_since_clean_close(self) -> bool:
        return self._database.exists() and os.pread(self._descriptor, 100, 0) == self._stamp()

    def release(self, *, clean: bool) -> None:
        # Without the stamp the next start only checks the file more slowly.
        with suppress(OSError):
            os.ftruncate(self._descriptor, 0)
            if clean:
                os.pwrite(self._descriptor, self._stamp(), 0)
        os.close(self._descriptor)

    def _stamp(self) -> bytes:
        status = self._database.stat()
        return f"{status.st_size} {status.st_mtime_ns}".encode()
