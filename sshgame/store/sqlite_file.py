"""Checks on a SQLite file before a server writes to it."""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sshgame.store import migrations
from sshgame.store.base import CannotOpen

ALWAYS_CHECKED_BYTES = 16 * 1024 * 1024


def inspect(path: Path, *, thoroughly: bool = True) -> None:
    """Raise CannotOpen for a file that is damaged, foreign or too new. Changes nothing.

    Reading every page takes about a second for each 200 MB, so `thoroughly=False` spares a large
    file that.
    """
    if not path.exists():
        return
    cure = "Restore a backup, or move it away to start afresh."
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if tables and "migrations" not in tables:
                raise CannotOpen(f"{path} is not an sshgame database. {cure}")
            if tables:
                (version,) = database.execute("SELECT MAX(version) FROM migrations").fetchone()
                migrations.refuse_newer(version or 0, str(path))
            if thoroughly or path.stat().st_size <= ALWAYS_CHECKED_BYTES:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(" ".join(verdict.split()))
    except sqlite3.OperationalError as error:
        raise CannotOpen(f"Cannot read {path}: {error}. Check its permissions.") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise CannotOpen(f"{path} is damaged ({error}). {cure}") from error


class Ownership:
    """A lock beside the database, which the kernel frees however its holder dies."""

    def __init__(self, database: Path) -> None:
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
