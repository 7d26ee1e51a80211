import asyncio
import os
import shutil
import stat
import tarfile
from pathlib import Path

import pytest

from sshgame.backend.moderation.queries import operator
from sshgame.backend.operator import Operator
from sshgame.backend.visibility import bans
from sshgame.config import StateFolder
from sshgame.installation.admin_client import AdminError
from sshgame.installation.backup import KEY, SQLITE, back_up, restore
from sshgame.store.sqlite import SqliteStore
from tests.support.admin import admin, admin_json, play_computer
from tests.support.backend import World
from tests.support.openssh import Piped, make_key, need
from tests.support.server import Server

FIRST_FORMAT = Path(__file__).parent / "backup-1.tar.gz"


@pytest.fixture
def state(tmp_path):
    state = StateFolder(tmp_path / "state")
    state.prepare()
    state.host_key.write_text("the key")
    return state


def world_in(state):
    async def open_store():
        return SqliteStore(state.database)

    return World(open_store)


def host_key_line(server):
    return server.output().partition("Host key:")[2]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_backup_made_in_mid_match_restores_on_another_machine(tmp_path, request, kind):
    old_url = new_url = None
    if kind == "postgres":
        need("pg_dump")
        old_url = request.getfixturevalue("postgres_url")
        empty = request.getfixturevalue("postgres").database()
        new_url = empty.__enter__()
        request.addfinalizer(lambda: empty.__exit__(None, None, None))
    key = make_key(tmp_path / "ada")
    with Server(tmp_path / "old", database=old_url) as old, Piped(old, "api", key=key) as ada:
        match = play_computer(ada)
        file = Path(admin_json(old, "backup", tmp_path)["file"])
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert "exists" in admin(old, "backup", file).stderr
        assert "Stop it first" in admin(old, "restore", file).stderr
    new = Server(tmp_path / "new", database=new_url)
    if kind == "postgres":
        assert "is from PostgreSQL" in admin(new, "restore", file).stderr
        assert "is in use" in admin(new, "restore", file, *old.arguments).stderr
    assert admin_json(new, "restore", file, *new.arguments)["replaced"] is None
    with new, Piped(new, "api", key=key) as ada:
        assert host_key_line(new) == host_key_line(old)
        assert ada.expect("hello")["matches"] == [match]
        ada.send({"type": "resume", "match": match})
        assert ada.expect("view")["phase"] == "play"


async def test_a_backup_holds_whole_transactions_only(state, tmp_path):
    store = SqliteStore(state.database)

    def add_two(tx):
        number = len(operator.bans_in_force(tx, 0))
        for kind in (bans.KEY, bans.ACCOUNT):
            operator.add_ban(tx, bans.BanRow(kind, str(number), "x" * 2000, None))

    await store.write(add_two)
    saving = asyncio.create_task(asyncio.to_thread(back_up, state, "", tmp_path / "b.tar.gz"))
    while not saving.done():
        await store.write(add_two)
    await store.close()
    restore(copy := StateFolder(tmp_path / "copy"), "", saving.result())
    store = SqliteStore(copy.database)
    count = len(await store.read(lambda tx: operator.bans_in_force(tx, 0)))
    await store.close()
    assert count >= 2 and count % 2 == 0


async def test_restoring_after_a_crash_sets_the_old_state_and_its_log_aside(state, tmp_path):
    world = await world_in(state).start()
    await Operator(world.backend).ban("203.0.113.9")
    with pytest.raises(AdminError, match="Another sshgame server"):
        restore(state, "", FIRST_FORMAT)
    crashed = StateFolder(Path(shutil.copytree(state.root, tmp_path / "crashed")))
    await world.stop()
    aside = restore(crashed, "", FIRST_FORMAT)
    assert (aside / state.host_key.name).read_text() == "the key"
    assert (aside / "sshgame.db-wal").stat().st_size
    world = await world_in(crashed).start()
    assert [ban["target"] for ban in await Operator(world.backend).bans()] == ["192.0.2.0/24"]
    await world.stop()


def test_a_damaged_or_foreign_backup_changes_nothing(state, tmp_path):
    whole, file = FIRST_FORMAT.read_bytes(), tmp_path / "bad.tar.gz"
    wrong_checksum = whole[:-8] + bytes(4) + whole[-4:]
    for content in (b"", b"words", whole[: len(whole) // 2], whole[:-4], wrong_checksum):
        file.write_bytes(content)
        with pytest.raises(AdminError, match="damaged"):
            restore(state, "", file)
    for names in ([KEY, SQLITE], [KEY, "../../outside"]):
        with tarfile.open(file, "w:gz") as history:
            for name in names:
                history.add(__file__, name)
        with pytest.raises(AdminError, match="damaged"):
            restore(state, "", file)
    left = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {file, state.host_key}
    assert state.host_key.read_text() == "the key"


def test_a_failed_backup_says_why_and_leaves_no_file(state, tmp_path):
    with pytest.raises(AdminError, match="No server has run"):
        back_up(StateFolder(tmp_path / "wrong"), "", tmp_path)
    with pytest.raises(AdminError, match="no database"):
        back_up(state, "", tmp_path)
    state.database.write_text("not a database" * 100)
    with pytest.raises(AdminError, match="no folder"):
        back_up(state, "", tmp_path / "absent" / "b.tar.gz")
    with pytest.raises(AdminError, match="Cannot copy"):
        back_up(state, "", tmp_path)
    assert list(tmp_path.iterdir()) == [state.root]


def test_what_is_restored_belongs_to_the_folders_owner(state):
    if os.geteuid() == 0:
        shutil.chown(state.root, "nobody")
    restore(state, "", FIRST_FORMAT)
    for path in (state.host_key, state.database):
        assert (path.owner(), stat.S_IMODE(path.stat().st_mode)) == (state.root.owner(), 0o600)
    assert state.keys.owner() == state.data.owner() == state.root.owner()
