"""Noticing that an open database has been deleted or replaced.

SQLite would go on writing to the old file, and all of it would be lost at the next start.
"""

import sqlite3
from pathlib import Path


class OpenFiles:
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
