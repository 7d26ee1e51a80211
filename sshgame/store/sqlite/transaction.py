"""One SQLite transaction."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from sshgame.store.base import Transaction


class SqliteTransaction(Transaction):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.published: list[tuple[str, int]] = []
        self.scrubbing = False

    def run(self, sql: str, *parameters: object) -> int:
        return self._connection.execute(sql, parameters).rowcount

    def rows(self, sql: str, *parameters: object) -> Sequence[tuple[Any, ...]]:
        return self._connection.execute(sql, parameters).fetchall()

    def run_script(self, script: str) -> None:
        # sqlite3's own executescript would commit the transaction first.
        statement = ""
        for piece in script.split(";"):
            statement += piece + ";"
            if sqlite3.complete_statement(statement):
                self._connection.execute(statement).fetchall()
                statement = ""
        # What is left either ends in a comment, or is unfinished and will raise.
        self._connection.execute(statement.removesuffix(";")).fetchall()

    def lock(self, name: str) -> None:
        """SQLite has one writer at a time, so every write excludes every other already."""

    def publish(self, topic: str, version: int = 0) -> None:
        self.published.append((topic, version))

    def scrub(self) -> None:
        self.scrubbing = True

    def database_bytes(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def now(self) -> float:
        return time.time()
