import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from sshgame.cli import main
from sshgame.store import CannotOpen
from sshgame.store.sqlite_to_postgres import copy_to_postgres
from tests.support.admin import admin, sshgame
from tests.support.backend import World
from tests.support.openssh import Light, make_key
from tests.support.postgres import PASSWORD
from tests.support.server import Server


@pytest.fixture
async def installation(open_sqlite):
    """The path of a stopped server's database."""
    world = await World(open_sqlite).start()
    ada, bob = await world.enter("ada"), await world.enter("bob")
    handles = await world.pair(ada, bob, "salvo")
    await handles[0].say("Tab\\t, \\N, 'quotes' and 船")
    await world.play(handles)
    await ada.lobby.host(world.backend.match_config("flagship", None, "3d"))
    await world.stop()
    return world.backend.store.path


async def test_every_row_is_moved_as_it_was(installation, postgres, postgres_url):
    counts = await copy_to_postgres(installation, postgres_url)
    assert (counts["players"], counts["ratings"], counts["chat"], counts["seeks"]) == (2, 2, 1, 1)
    listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with closing(sqlite3.connect(installation)) as source:
        for (handle,) in postgres.query(listing, postgres_url):
            sql = f"SELECT * FROM {handle}"
            assert set(postgres.query(sql, postgres_url)) == set(source.execute(sql))
    with pytest.raises(CannotOpen, match="was moved to PostgreSQL"):
        await copy_to_postgres(installation, postgres_url)
    Path(f"{installation}.moved").unlink()
    with pytest.raises(CannotOpen, match=r"in use.*Nothing was moved"):
        await copy_to_postgres(installation, postgres_url)


async def test_a_copy_that_differs_is_found_and_leaves_nothing(
    installation, postgres, postgres_url, open_postgres
):
    await (await open_postgres()).close()
    postgres.query("ALTER TABLE ratings ALTER rating TYPE REAL", postgres_url)
    with pytest.raises(CannotOpen, match="ratings differs"):
        await copy_to_postgres(installation, postgres_url)
    assert postgres.query("SELECT COUNT(*) FROM players", postgres_url) == [(0,)]


def test_a_mistaken_command_is_explained(tmp_path, postgres):
    def move(*arguments):
        result = CliRunner().invoke(main, ["database", "move", "--state-dir", tmp_path, *arguments])
        assert result.exit_code == 1
        return result.output

    assert "--database postgresql://" in move()
    assert "There is no database at" in move("--database", postgres.url())
    assert list(tmp_path.iterdir()) == []


async def test_a_room_outlasts_the_move_and_so_does_the_host_key_until_forgotten(
    tmp_path, postgres_url
):
    key, flags = make_key(tmp_path / "ada"), ("--database", postgres_url)
    with Server(tmp_path / "old") as server:
        async with Light(server, key=key) as ada:
            ada.send({"type": "host", "game": "salvo", "clock": "3d"})
            code = (await ada.expect("room"))["code"]
        assert "Another sshgame server" in server.command("database", "move", *flags).stderr
    moved = server.command("database", "move", *flags)
    assert "Moved and verified" in moved.stdout
    assert "was moved to PostgreSQL" in server.fail_to_start()
    assert "was moved to PostgreSQL" in admin(server, "backup", tmp_path).stderr
    (server.state / "data/sshgame.db").unlink()
    doctor = await asyncio.to_thread(sshgame, "doctor", "--state-dir", server.state)
    assert "was moved to PostgreSQL" in doctor.stdout

    stranger = Server(tmp_path / "new", database=postgres_url)
    refusal = stranger.fail_to_start()
    assert "host key" in refusal
    forgotten = await asyncio.to_thread(
        CliRunner().invoke, main, ["database", "forget-host-key", *flags]
    )
    assert forgotten.exit_code == 0
    with stranger:
        async with Light(stranger, user="guest") as guest, Light(stranger, key=key) as ada:
            guest.send({"type": "join", "code": code})
            view = await guest.expect("view")
            ada.send({"type": "resume", "match": view["match"]})
            assert (await ada.expect("view"))["seat"] == 1 - view["seat"]
    assert PASSWORD not in moved.stdout + moved.stderr + refusal + stranger.log()
