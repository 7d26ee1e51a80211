"""SQLite and PostgreSQL behind one interface. All SQL lives in this package."""

from sshgame.store.base import CannotOpen, Store, Transaction, Unavailable
from sshgame.store.opening import is_postgres, open_store

__all__ = ["CannotOpen", "Store", "Transaction", "Unavailable", "is_postgres", "open_store"]
