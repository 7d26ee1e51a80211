"""What every database offers: transactions, run away from the event loop, and hints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sshgame.store.hints import Hints

T = TypeVar("T")
Query = tuple[str, Sequence[object]]


class CannotOpen(Exception):
    """Its text is one line for the operator, with the cause and the cure."""


class Unavailable(Exception):
    """The database cannot be used just now: full, locked or unreachable."""


class Transaction(ABC):
    """Statements use `?` for parameters, in the SQL that both databases understand."""

    @abstractmethod
    def run(self, sql: str, *parameters: object) -> int:
        """Return the number of rows changed."""

    @abstractmethod
    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]: ...

    @abstractmethod
    def lock(self, name: str) -> None:
        """Exclude other transactions that take this name, until this one ends."""

    @abstractmethod
    def hint(self, topic: str, version: int = 0) -> None:
        """Tell the topic's subscribers, on every server, if this transaction commits."""

    @abstractmethod
    def now(self) -> float:
        """Unix time by the database's clock, on which all servers agree."""

    @abstractmethod
    def scrub(self) -> None:
        """Once this commits, wipe old copies of what it deleted, as far as the database can."""

    def row(self, sql: str, *parameters: object) -> tuple[Any, ...] | None:
        found = self.rows(sql, *parameters)
        return found[0] if found else None

    def results(self, *queries: Query) -> list[Sequence[tuple[Any, ...]]]:
        """Each query's rows. A database across a network is asked for all of them at once."""
        return [self.rows(sql, *parameters) for sql, parameters in queries]

    def value(self, sql: str, *parameters: object) -> Any:
        found = self.row(sql, *parameters)
        return found[0] if found else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def insert(self, table: str, row: Sequence[object]) -> None:
        self.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)


class Store(ABC):
    """`work` runs in another thread, perhaps more than once: it may touch only the transaction."""

    hints: Hints
    shared: bool
    """Whether other servers may be using the same database."""

    @abstractmethod
    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Return once the work is safely stored. If it raises, none of it is."""

    @abstractmethod
    async def read(self, work: Callable[[Transaction], T]) -> T:
        """The work sees one moment, no earlier than any write that has returned."""

    @abstractmethod
    async def close(self) -> None: ...
