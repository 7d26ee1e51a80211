"""RHEL 8 has SQLite 3.26. These connections refuse what that release does not have."""

import asyncio
import sqlite3
from functools import partial

import pytest

from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.queries.matches import MatchRow, SeatRow
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite.files import copy_sqlite


class OldConnection(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)

    def execute(self, sql, *parameters):
        if "VACUUM INTO" in sql:
            raise sqlite3.OperationalError('near "INTO": syntax error')
        return super().execute(sql, *parameters)


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=OldConnection))
    store = SqliteStore(tmp_path / "sshgame.db")
    yield store
    await store.close()


async def test_a_thousand_matches_are_listed_and_backed_up(store, tmp_path):
    ids = [str(number) for number in range(1000)]

    def add(tx):
        for match_id in ids:
            header = MatchRow(match_id, "salvo", "", "3d", 1, "quick", None, 0, 0, 0)
            matches.add(tx, header, (SeatRow(match_id, 0, None),))

    await store.write(add)
    await asyncio.to_thread(copy_sqlite, store.path, tmp_path / "copy.db")
    copy = SqliteStore(tmp_path / "copy.db")
    listed = await copy.read(lambda tx: match_lists.unfinished(tx, 10_000))
    await copy.close()
    assert [len(match.seats) for match in listed] == [1] * 1000
