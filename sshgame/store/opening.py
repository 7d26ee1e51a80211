"""Choosing the database from the operator's setting."""

from pathlib import Path

from sshgame.store.base import CannotOpen, Store
from sshgame.store.sqlite import SqliteStore


def is_postgres(url: str) -> bool:
    return url.strip().lower().startswith(("postgresql://", "postgres://"))


async def open_store(url: str, default_path: Path) -> Store:
    """An empty URL means SQLite at `default_path`. Raises CannotOpen."""
    if not url.strip():
        return SqliteStore(default_path)
    return await open_postgres(url)


async def open_postgres(url: str) -> Store:
    if not is_postgres(url):
        # The URL is not quoted, because it may hold a password.
        raise CannotOpen(
            "The database URL must look like postgresql://USER@HOST/DATABASE. "
            "Leave it empty to use SQLite in the state folder."
        )
    try:
        from sshgame.store.postgres import PostgresStore
    except ImportError as error:
        raise CannotOpen(
            "PostgreSQL needs a driver that is not installed. Run: pip install 'sshgame[postgres]'"
        ) from error
    return await PostgresStore.open(url.strip())
