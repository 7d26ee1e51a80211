"""SQLite and PostgreSQL behind one interface. Each feature keeps its own queries."""

from sshgame.store.base import CannotOpen, DatabaseUnavailable, Store, Transaction
from sshgame.store.opening import is_postgres, open_store

__all__ = ["CannotOpen", "DatabaseUnavailable", "Store", "Transaction", "is_postgres", "open_store"]
