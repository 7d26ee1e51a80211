"""A SQLite database as a file: checking it, keeping a second server away, and copying it."""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sshgame.config import sync_folder
from sshgame.store import migrations
from sshgame.store.base import CannotOpen

ALWAYS_CHECKED_BYTES = 16 * 1024 * 1024
OLDEST_SQLITE = (3, 25)
MOVED_SUFFIX = ".moved"
"""The mark is a file of its own, so that no empty database can take the place of a moved one."""


def check_integrity(path: Path, *, thoroughly: bool = True) -> None:
    """Raise CannotOpen for a file that is damaged, foreign or too new. Changes nothing.

    Reading every page takes about a second for each 200 MB, so `thoroughly=False` spares a large
    file that.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise CannotOpen(
            f"sshgame needs SQLite {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Use a Python with a later one, or PostgreSQL."
        )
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


def mark_as_moved(database: Path) -> None:
    """Raises OSError."""
    Path(f"{database}{MOVED_SUFFIX}").write_text(
        "sshgame database move copied this to PostgreSQL.\n"
    )
    sync_folder(database.parent)


def refuse_if_moved(database: Path) -> None:
    """Raise CannotOpen if the database is marked."""
    if os.path.lexists(mark := f"{database}{MOVED_SUFFIX}"):
        raise CannotOpen(
            f"{database} was moved to PostgreSQL. Set database to that URL in the settings file. "
            f"To go back to SQLite as it was then, delete {mark}."
        )


class OpenFiles:
    """SQLite would go on writing to a deleted file, and all of it would be lost at a restart."""

    def __init__(self, database: Path) -> None:
        """Make this once the database has been written to, so that it has its log."""
        paths = (database, Path(f"{database.resolve()}-wal"))
        self._identities = {path: _identity(path) for path in paths}

    def check(self) -> None:
        """Raise sqlite3.OperationalError unless the paths still lead to the files that are open."""
        for path, identity in self._identities.items():
            if _identity(path) != identity:
                raise sqlite3.OperationalError(
                    f"{path} has been deleted or replaced. Move it back, or restore a backup"
                )


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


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


def copy_sqlite(source: Path, copy: Path) -> None:
    """The copy holds one moment, and writers do not wait for it. Raises CannotOpen."""
    try:
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database,
            closing(sqlite3.connect(copy)) as target,
        ):
            # Not VACUUM INTO, which SQLite has only from 3.27.
            database.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        cure = "Make room for the copy." if full else "Run sshgame doctor."
        raise CannotOpen(f"Cannot copy {source}: {error}. {cure}") from error
    check_integrity(copy)
