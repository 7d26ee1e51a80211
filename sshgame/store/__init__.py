"""SQLite and PostgreSQL behind one interface. All SQL lives in this package."""

from sshgame.store.base import CannotOpen, Store, Transaction, Unavailable

__all__ = ["CannotOpen", "Store", "Transaction", "Unavailable"]
