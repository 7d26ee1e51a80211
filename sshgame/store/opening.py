"""Choosing the database from the operator's setting."""

import sys
from importlib import import_module
from pathlib import Path

from sshgame.store import service
from sshgame.store.base import CannotOpen, Store, Transaction
from sshgame.store.sqlite import SqliteStore


def is_postgres(url: str) -> bool:
    return url.strip().lower().startswith(("postgresql://", "postgres://"))


async def open_store(url: str, default_path: Path) -> Store:
    """Return the store, migrated. An empty URL means SQLite at the path. Raises CannotOpen."""
    if not url.strip():
        return SqliteStore(default_path)
    return await open_postgres(url)


async def open_postgres(url: str) -> Store:
    """Return the store, migrated. Raises CannotOpen."""
    require_postgres(url)
    from sshgame.store.postgres.store import PostgresStore

    return await PostgresStore.open(url)


def check_postgres(url: str) -> None:
    """Raise CannotOpen if a server could not use this database. Changes nothing."""
    require_postgres(url)
    from sshgame.store.postgres.store import check

    check(url)


def require_postgres(url: str) -> None:
    """Raise CannotOpen for a wrong URL or no driver. Call it before importing the driver."""
    if not is_postgres(url):
        # The URL is not quoted, because it may hold a password.
        raise CannotOpen(
            "The database URL must look like postgresql://USER@HOST/DATABASE. "
            "Without one, a server uses SQLite in its state folder."
        )
    try:
        import_module("sshgame.store.postgres.store")
    except ImportError as error:
        raise CannotOpen(
            "PostgreSQL needs a driver that is not installed. "
            f"Run: {sys.executable} -m pip install 'psycopg[binary,pool]'"
        ) from error


async def claim_host_key(store: Store, fingerprint: str) -> None:
    """Raise CannotOpen if the database's other servers present another key."""

    def claim(tx: Transaction) -> None:
        tx.lock("service")
        agreed = service.host_key(tx)
        if store.shared and agreed not in (None, fingerprint):
            raise CannotOpen(
                f"This server's host key is {fingerprint}, but the database's servers use "
                f"{agreed}. Copy keys/ from one of them. To change the key on purpose, run: "
                "sshgame database forget-host-key"
            )
        if agreed != fingerprint:
            service.set_host_key(tx, fingerprint)

    await store.write(claim)
