"""Checks on a SQLite file before a server writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sshgame.store import migrations
from sshgame.store.base import CannotOpen

ALWAYS_CHECKED_BYTES = 16 * 1024 * 1024
OLDEST_SQLITE = (3, 25)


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
