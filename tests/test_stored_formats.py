"""What a release stored opens, whole, in every later one. A fixture here is never made again.

Each holds a state folder, a player's key, and what that release said of them. The keys were made
for this test alone. From version 2 the database is as after a crash, with rows in every table.
"""

import json
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.operator import Operator
from sshgame.config import StateFolder
from sshgame.installation.backup import back_up, restore
from sshgame.store import migrations
from sshgame.store.opening import open_postgres
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite_to_postgres import copy_to_postgres
from tests.support import line_clients
from tests.support.backend import World
from tests.support.line_clients import Bot, Club
from tests.support.openssh import Piped, fingerprint, need, run_ssh
from tests.support.server import Server

RELEASED_VERSIONS = [1, 2, 3]
"""Of the database. A release that brings a new one adds it here, with its fixture."""
FIXTURES = Path(__file__).parent / "fixtures"


def unpack(version, folder):
    """Return the facts, and ada's key."""
    subprocess.run(["tar", "-xzf", FIXTURES / f"state-{version}.tar.gz", "-C", folder], check=True)
    return json.loads((folder / "facts.json").read_text()), folder / "ada"


@pytest.mark.parametrize("version", RELEASED_VERSIONS)
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_a_released_state_folder_opens(tmp_path, request, version, store):
    facts, key = unpack(version, tmp_path)
    url = request.getfixturevalue("postgres_url") if store == "postgres" else None
    server = Server(tmp_path, database=url)
    if url:
        assert server.command("database", "move", "--database", url).returncode == 0
    with server:
        assert facts["host_key"] in server.output()
        for match, text in facts["exports"].items():
            assert run_ssh(server, f"export {match}", key=key).stdout == text
        assert "bob" in run_ssh(server, "status", key=key).stdout
        assert str(facts["rating"]) in run_ssh(server, "plain", key=key, stdin="profile\n").stdout
        assert "198.51.100.0/24" in server.command("admin", "bans").stdout
        assert "against ada" in run_ssh(server, f"resume {facts['resume_code']}").stdout
        with Piped(server, "api", key=key) as ada:
            ada.expect("hello", name="ada", matches=[facts["slow"]])
            ada.send({"type": "resume", "match": facts["slow"]})
            view = ada.expect("view", events=facts["events"])
            assert view["setups"][view["seat"]] == facts["setup"]


def with_only_the_keys_of(released, today):
    """A later release may add keys at any depth."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: with_only_the_keys_of(released[key], today.get(key)) for key in released}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(with_only_the_keys_of, released, today))
    return today


@pytest.mark.parametrize("version", RELEASED_VERSIONS[1:])
async def test_a_database_says_all_that_it_said_when_it_was_made(tmp_path, monkeypatch, version):
    facts, key = unpack(version, tmp_path)
    monkeypatch.setattr(
        line_clients, "key_of", lambda _: PublicKey(fingerprint(key), "ssh-ed25519")
    )

    async def open_store():
        return SqliteStore(StateFolder(tmp_path / "state").database)

    # Talk, notices and puzzles expire, so the clock is put back.
    world = World(open_store)
    world.clock.elapsed = facts["made_at"] - world.clock.wall(None)
    club = Club(await world.start())
    try:
        _, data, _ = await club.command("ada", "data")
        _, standings, _ = await club.command("ada", "standings", facts["competition"], "csv")
        puzzle = await (await club.connect(Bot, "ada")).ask("daily")
    finally:
        await club.close()
    assert with_only_the_keys_of(facts["data"], json.loads(data)) == facts["data"]
    assert standings == facts["standings"]
    assert (puzzle["rounds"], puzzle["solved"]) == (facts["puzzle"]["rounds"], True)


async def test_version_3_keeps_orders_and_sanctions(tmp_path):
    orders = unpack(3, tmp_path)[0]["orders"]

    async def open_store():
        return SqliteStore(StateFolder(tmp_path / "state").database)

    club = Club(await World(open_store).start())
    try:
        bot = await club.connect(Bot, orders["player"])
        view, *_ = await bot.send("resume", match=orders["match"])
        mutes = await Operator(club.world.backend).mutes()
    finally:
        await club.close()
    assert view["orders"] == orders["squares"]
    assert "Lulu" in [mute["name"] for mute in mutes]


def rows_of(tables, query):
    return {table: Counter(query(f"SELECT * FROM {table}")) for table in tables}


async def test_backups_and_the_move_to_postgres_keep_the_rows_of_every_table(
    tmp_path, postgres, postgres_url
):
    need("pg_dump")
    unpack(RELEASED_VERSIONS[-1], tmp_path)
    first, second, third = (StateFolder(tmp_path / name) for name in ("state", "second", "third"))
    with closing(sqlite3.connect(first.database)) as database:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = [name for (name,) in database.execute(listing)]
    await SqliteStore(first.database).close()
    with closing(sqlite3.connect(first.database)) as database:
        rows = rows_of(tables, database.execute)
    assert all(rows.values())

    restore(second, "", back_up(first, "", tmp_path / "sqlite.tar.gz").file)
    await copy_to_postgres(second.database, postgres_url)
    with postgres.database() as url:
        restore(third, url, back_up(second, postgres_url, tmp_path / "postgres.tar.gz").file)
        assert rows_of(tables, partial(postgres.query, url=url)) == rows
        world = await World(partial(open_postgres, url)).start()
        await world.stop()


async def test_a_version_1_database_gains_the_later_tables_and_loses_nothing(
    open_store, monkeypatch
):
    with monkeypatch.context() as first_release:
        first_release.setattr(migrations, "LATEST", 1)
        store = await open_store()
        await store.write(lambda tx: tx.insert("notices", (1, "From version 1")))
        assert await store.read(migrations.stored_version) == 1
        await store.close()
    store = await open_store()
    try:
        assert await store.read(migrations.stored_version) == migrations.LATEST
        assert await store.read(lambda tx: tx.value("SELECT text FROM notices")) == "From version 1"
        assert await store.read(lambda tx: tx.value("SELECT COUNT(*) FROM spectators")) == 0
    finally:
        await store.close()
