"""Copying a SQLite database that a server may be writing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sshgame.store.base import CannotOpen
from sshgame.store.sqlite.integrity import check_integrity


def copy_sqlite(source: Path, copy: Path) -> None:
    """The copy holds one moment, and writers do not wait for it. Raises CannotOpen."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.Error as error:
        raise CannotOpen(
            f"Cannot copy {source}: {error}. Check the free space, then run sshgame doctor."
        ) from error
    check_integrity(copy)
