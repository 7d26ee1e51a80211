"""What every database offers: transactions, run away from the event loop, and notifications."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from sshgame.store.pubsub import PubSub

T = TypeVar("T")
Query = tuple[str, Sequence[object]]


def placeholders(values: Iterable[object]) -> str:
    """Return `?, ?, ?`, with one mark for each value."""
    return ", ".join("?" for _ in values)


def changed_fields(old: NamedTuple, new: NamedTuple) -> dict[str, object]:
    """Return the fields in which the new row differs from the old, for `Transaction.update`."""
    return {name: value for name, value in new._asdict().items() if value != getattr(old, name)}


def in_batches(values: Iterable[T]) -> Iterator[list[T]]:
    """Split a list of parameters. Before 3.32, SQLite takes only 999 in one statement."""
    rest = iter(values)
    while batch := list(islice(rest, 900)):
        yield batch


class CannotOpen(Exception):
    """Its text is one line for the operator, with the cause and the cure."""


class DatabaseUnavailable(Exception):
    """The database cannot be used just now: full, locked or unreachable."""


class Transaction(ABC):
    """Statements use `?` for parameters, in the SQL that both databases understand."""

    @abstractmethod
    def run(self, sql: str, *parameters: object) -> int:
        """Return the number of rows changed."""

    @abstractmethod
    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]:
        """Return every row that the query finds."""

    @abstractmethod
    def run_script(self, script: str) -> None:
        """Run any number of statements exactly as written. They take no parameters."""

    @abstractmethod
    def lock(self, name: str) -> None:
        """Exclude other transactions that take this name, until this one ends."""

    @abstractmethod
    def publish(self, topic: str, version: int = 0) -> None:
        """Tell the topic's subscribers, on every server, if this transaction commits."""

    @abstractmethod
    def now(self) -> float:
        """Unix time by the database's clock, on which all servers agree."""

    @abstractmethod
    def scrub(self) -> None:
        """Once this commits, wipe old copies of what it deleted, as far as the database can."""

    @abstractmethod
    def database_bytes(self) -> int:
        """Return the size of the whole database."""

    def row(self, sql: str, *parameters: object) -> tuple[Any, ...] | None:
        """Return the first row, or None."""
        found = self.rows(sql, *parameters)
        return found[0] if found else None

    def results(self, *queries: Query) -> list[Sequence[tuple[Any, ...]]]:
        """Each query's rows. A database across a network is asked for all of them at once."""
        return [self.rows(sql, *parameters) for sql, parameters in queries]

    def value(self, sql: str, *parameters: object) -> Any:
        """Return the first value of the first row, or None."""
        found = self.row(sql, *parameters)
        return found[0] if found else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        """Return the first value of every row."""
        return [row[0] for row in self.rows(sql, *parameters)]

    def select(self, row_type: Callable[..., T], sql: str, *parameters: object) -> list[T]:
        """Return every row as a `row_type`, whose fields are in the order of the columns."""
        return [row_type(*row) for row in self.rows(sql, *parameters)]

    def first(self, row_type: Callable[..., T], sql: str, *parameters: object) -> T | None:
        """Return the first row as a `row_type`, or None."""
        return next(iter(self.select(row_type, sql, *parameters)), None)

    def insert(self, table: str, row: Sequence[object]) -> None:
        """Add a row that has a value for every column, in the table's order."""
        self.run(f"INSERT INTO {table} VALUES ({placeholders(row)})", *row)

    def save(self, table: str, row: NamedTuple, *key: str) -> None:
        """Add a row, in place of any with the same `key`. Its fields are named as the columns."""
        others = ", ".join(f"{name} = excluded.{name}" for name in row._fields if name not in key)
        conflict = f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {others}"
        self.run(f"INSERT INTO {table} VALUES ({placeholders(row)}) {conflict}", *row)

    def update(self, table: str, columns: Mapping[str, object], **where: object) -> int:
        """Set columns of the rows that have the values in `where`. Return how many rows that is."""
        if not columns:
            return 0
        assignments = ", ".join(f"{name} = ?" for name in columns)
        condition = " AND ".join(f"{name} = ?" for name in where)
        sql = f"UPDATE {table} SET {assignments} WHERE {condition}"
        return self.run(sql, *columns.values(), *where.values())


class Store(ABC):
    """`work` runs in another thread, perhaps more than once: it may touch only the transaction."""

    pubsub: PubSub
    shared: bool
    """Whether other servers may be using the same database."""

    def free_bytes(self) -> float:
        """Return the room on the database's disk. It is taken as endless where it is unknown."""
        return math.inf

    @abstractmethod
    async def write(self, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        """Return the work's result once it is safely stored. If it raises, none of it is.

        An urgent write, such as a move, goes ahead of the others that are waiting.
        Raises DatabaseUnavailable, or whatever the work raises.
        """

    @abstractmethod
    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Return the work's result. It sees one moment, no earlier than any finished write.

        Raises DatabaseUnavailable, or whatever the work raises.
        """

    @abstractmethod
    async def slow_read(self, work: Callable[[Transaction], T]) -> T:
        """As `read`, on threads and connections for which no other read or write waits."""

    @abstractmethod
    async def close(self) -> None:
        """Finish the work that is queued, and disconnect."""
