import asyncio
import os
import shutil
import signal
import stat
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from sshgame.backend.operator import Operator
from sshgame.backend.visibility import bans
from sshgame.config import StateFolder
from sshgame.config.last_backup import last_backup
from sshgame.installation import locations
from sshgame.installation.admin_client import AdminError
from sshgame.installation.backup import KEY, SQLITE, UNFINISHED, back_up, restore
from sshgame.store.sqlite import SqliteStore
from tests.support.admin import admin, admin_json, play_computer, sshgame
from tests.support.backend import World
from tests.support.fake_programs import put_in_path
from tests.support.openssh import Piped, make_key, need
from tests.support.server import Server

FIRST_FORMAT = Path(__file__).parent / "backup-1.tar.gz"
SECOND_FORMAT = Path(__file__).parent / "backup-2.tar.gz"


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
        number = len(bans.in_force(tx, 0))
        for kind in (bans.KEY, bans.ACCOUNT):
            bans.add(tx, bans.BanRow(kind, str(number), "x" * 2000, None))

    await store.write(add_two)
    saving = asyncio.create_task(asyncio.to_thread(back_up, state, "", tmp_path / "b.tar.gz"))
    while not saving.done():
        await store.write(add_two)
    await store.close()
    restore(copy := StateFolder(tmp_path / "copy"), "", saving.result().file)
    store = SqliteStore(copy.database)
    count = len(await store.read(lambda tx: bans.in_force(tx, 0)))
    await store.close()
    assert count >= 2 and count % 2 == 0


async def test_restoring_after_a_crash_sets_the_old_state_and_its_log_aside(state, tmp_path):
    world = await world_in(state).start()
    await Operator(world.backend).ban("203.0.113.9")
    with pytest.raises(AdminError, match="Another sshgame server"):
        restore(state, "", FIRST_FORMAT)
    crashed = StateFolder(Path(shutil.copytree(state.root, tmp_path / "crashed")))
    await world.stop()
    aside = restore(crashed, "", FIRST_FORMAT).replaced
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


@pytest.fixture
def system(tmp_path, monkeypatch):
    """A machine whose service is installed, and whose state and settings are lost."""
    state, config = StateFolder(tmp_path / "var"), tmp_path / "etc.toml"
    monkeypatch.setattr(locations, "SYSTEM_STATE", state.root)
    monkeypatch.setattr(locations, "SYSTEM_CONFIG", config)
    monkeypatch.setattr("sshgame.state_folder._checkout", lambda: None)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home"))
    unit = f"LoadState=loaded\nExecStart={{ argv[]=python serve --config {config} ; pid=0 }}\n"
    (tmp_path / "unit").write_text(unit)
    put_in_path(monkeypatch, tmp_path / "bin", "systemctl", f"cat {tmp_path}/unit")
    return state, config


def test_a_lost_state_folder_and_settings_come_back_where_the_service_looks(system, tmp_path):
    state, config = system
    said = sshgame("admin", "restore", SECOND_FORMAT).output
    assert state.host_key.exists() and state.database.exists()
    assert not (tmp_path / "home").exists()
    assert 'name = "Harbour"' in config.read_text()
    (copy,) = state.data.glob("from-backup-*/authorized_keys")
    assert f"{copy}. Copy that to {tmp_path}/crew before" in said
    assert copy.read_text().startswith("ssh-ed25519 ")


@pytest.mark.parametrize(("present", "kept"), [("# As installed\n", False), ("port = 5\n", True)])
def test_only_settings_that_nobody_has_changed_are_replaced(system, present, kept):
    _, config = system
    config.write_text(present)
    said = sshgame("admin", "restore", SECOND_FORMAT).output
    assert (config.read_text() == present, "left as it is" in said) == (kept, kept)


def test_a_restore_that_would_not_start_or_not_be_used_is_refused(system, tmp_path):
    state, _ = system
    assert "holds no settings" in sshgame("admin", "restore", FIRST_FORMAT).stderr
    with (tmp_path / "unit").open("a") as unit:
        unit.write("ActiveState=active\n")
    assert "Stop it first" in sshgame("admin", "restore", SECOND_FORMAT).stderr
    assert not state.host_key.exists()


@pytest.mark.parametrize(
    "command", [("admin", "restore", SECOND_FORMAT), ("doctor",), ("database", "forget-host-key")]
)
def test_root_with_two_servers_is_asked_which(system, tmp_path, monkeypatch, command):
    own = StateFolder(tmp_path / "home/sshgame")
    own.prepare()
    own.host_key.touch()
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    result = sshgame(*command)
    assert result.exit_code == 1 and "Which server do you mean?" in result.stderr


def test_settings_with_a_password_stay_private(state, tmp_path):
    restore(state, "", FIRST_FORMAT)
    (config := tmp_path / "sshgame.toml").write_text("port = 5\n")
    config.chmod(0o640)
    saved = back_up(state, None, tmp_path, config)
    config.unlink()
    restore(state, None, saved.file, config)
    assert (config.read_text(), config.stat().st_mode & 0o007) == ("port = 5\n", 0)


STOPPED_HALF_WAY = """
import os, sys
from sshgame.cli import main
from sshgame.installation import backup
backup._pack = lambda *_: os.kill(os.getpid(), int(sys.argv[1]))
main(sys.argv[2:])
"""


def test_a_backup_that_is_stopped_leaves_no_copy_and_is_recorded(state, tmp_path):
    restore(state, "", FIRST_FORMAT)
    (folder := tmp_path / "backups").mkdir()

    def stop_one(how):
        command = [sys.executable, "-c", STOPPED_HALF_WAY, str(how.value), "admin", "backup"]
        assert subprocess.call([*command, folder, "--state-dir", state.root]) != 0
        return list(folder.iterdir())

    assert stop_one(signal.SIGTERM) == []
    assert last_backup(state).failure == "It was interrupted."
    (left,) = stop_one(signal.SIGKILL)
    assert left.name.startswith(UNFINISHED)
    os.utime(left, (0, 0))
    saved = back_up(state, "", folder)
    assert list(folder.iterdir()) == [saved.file]
    assert last_backup(state).made_at and not last_backup(state).failure
