"""The mark beside a SQLite file whose contents now live in PostgreSQL.

It is a file of its own, so that it outlasts the database: an empty one must not take its place.
"""

import os
from pathlib import Path

from sshgame.config import sync_folder
from sshgame.store.base import CannotOpen

MOVED_SUFFIX = ".moved"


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
