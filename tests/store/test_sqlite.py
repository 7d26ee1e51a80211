import asyncio
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from sshgame.backend.session.events import ServiceChanged
from sshgame.store import CannotOpen
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite.thread import FIRST_WAIT_SECONDS, Scrubber
from tests.support.backend import World, until
from tests.support.refusals import refused


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "sshgame.db"
    await SqliteStore(path).close()
    return path


def execute(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(sql)


DAMAGE = {
    "text": (lambda path: path.write_text("hello\n" * 100), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:40_000]), "damaged"),
    "scribbled": (
        lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xa5" * 8192),
        "damaged",
    ),
    "foreign": (lambda path: execute(path, "DROP TABLE migrations"), "not an sshgame database"),
    "newer": (lambda path: execute(path, "INSERT INTO migrations VALUES (999)"), "newer"),
}


@pytest.mark.parametrize("kind", DAMAGE)
async def test_a_bad_file_is_refused_untouched_in_one_line(path, kind):
    damage, words = DAMAGE[kind]
    damage(path)
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match=words) as caught:
        SqliteStore(path)
    assert path.read_bytes() == before
    assert "\n" not in str(caught.value)


async def test_a_second_server_is_refused_until_the_first_has_gone(path):
    first = SqliteStore(path)
    with pytest.raises(CannotOpen, match="Another sshgame server"):
        SqliteStore(path)
    await first.close()
    await SqliteStore(path).close()


async def test_the_file_is_private_and_every_commit_reaches_the_disk(path):
    store = SqliteStore(path)
    pragmas = await store.write(
        lambda tx: [tx.value("PRAGMA journal_mode"), tx.value("PRAGMA synchronous")]
    )
    await store.close()
    assert (pragmas, path.stat().st_mode & 0o777) == (["wal", 2], 0o600)


@pytest.fixture
async def match(open_sqlite):
    world = await World(open_sqlite).start()
    ada = await world.enter("ada")
    tables = await world.pair(ada, await world.enter("bob"))
    await world.play(tables, 4)
    yield world, ada, tables
    await world.stop()


async def test_while_the_file_is_locked_moves_are_refused_and_no_clock_runs(match):
    world, ada, tables = match
    with closing(sqlite3.connect(world.backend.store.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with refused("limit", "cannot save"):
            await world.play(tables, 1)
        world.clock.elapsed += 3
    assert tables[1].view.seq == 4
    await world.play(tables, 1)
    assert (tables[1].view.seq, tables[1].time_left()) == (5, (306, 303))
    changes = [news.available for news in ada.events if isinstance(news, ServiceChanged)]
    assert changes == [False, True]


async def test_when_the_disk_is_full_the_match_is_unharmed_and_goes_on_later(match):
    world, _, tables = match
    store = world.backend.store
    await store.write(lambda tx: tx.run("PRAGMA max_page_count = 1"))
    with refused("limit", "cannot save"):
        await world.play(tables)
    seq = tables[0].view.seq
    assert await store.read(lambda tx: tx.value("SELECT MAX(seq) FROM actions")) == seq
    await store.write(lambda tx: tx.run("PRAGMA max_page_count = 1000000"))
    await world.play(tables, 1)
    assert tables[1].view.seq == seq + 1


async def test_an_erased_player_is_in_none_of_the_files(open_sqlite, tmp_path):
    def stored():
        return b"".join(file.read_bytes() for file in tmp_path.glob("sshgame.db*"))

    world = await World(open_sqlite).start()
    player = await world.enter("Forgettable")
    # A read that is still under way would put the wiping off.
    await world.settle()
    assert b"Forgettable" in stored()
    await player.account.delete()
    await world.settle()
    assert b"Forgettable" not in stored()
    await world.stop()


async def test_an_outside_reader_holds_up_no_move_and_the_erasure_is_finished_after_it(
    match, tmp_path, monkeypatch
):
    def stored():
        # Read by another process: closing the file here would drop this one's locks on it.
        return subprocess.run(["cat", *tmp_path.glob("sshgame.db*")], capture_output=True).stdout

    world, _, handles = match
    waits, attempt = [], Scrubber._attempt
    monkeypatch.setattr(
        Scrubber, "_attempt", lambda *given: waits.append(given[1]) or attempt(*given)
    )
    player = await world.enter("Forgettable")
    with closing(sqlite3.connect(world.backend.store.path, isolation_level=None)) as outsider:
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM players").fetchall()
        await player.account.delete()
        await world.play(handles, 2)
        await until(lambda: len(waits) > 3)
        assert (handles[1].view.seq, sum(waits)) == (6, FIRST_WAIT_SECONDS)
    await until(lambda: b"Forgettable" not in stored())


async def test_a_move_is_stored_and_reported_ahead_of_the_writes_that_were_waiting(path):
    store, go, reported = SqliteStore(path), threading.Event(), []

    async def write(name, **how):
        await store.write(lambda _tx: go.wait(30), **how)
        reported.append(name)

    writes = asyncio.gather(*(write("login") for _ in range(30)), write("move", urgent=True))
    await asyncio.sleep(0)
    go.set()
    await writes
    await store.close()
    assert (reported[0], len(reported)) == ("move", 31)
