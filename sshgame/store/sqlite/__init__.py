"""The SQLite store, which a server uses unless it is given a database URL."""

from sshgame.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
