"""Copying a SQLite database that a server may be writing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sshgame.store.base import CannotOpen
from sshgame.store.sqlite.integrity import check_integrity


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
