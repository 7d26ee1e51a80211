"""Backups of PostgreSQL: by the right programs, verified, and made as the right user."""

import asyncio
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from sshgame.config import StateFolder
from sshgame.installation.admin_client import AdminError
from sshgame.installation.backup import back_up, restore
from sshgame.ssh.host_key import ensure_host_key
from sshgame.store.postgres import programs
from sshgame.store.sqlite import SqliteStore
from tests.support.admin import sshgame
from tests.support.fake_programs import put_in_path
from tests.support.postgres import find_programs


@pytest.fixture
def state():
    # Outside pytest's folders, which other users cannot enter.
    with TemporaryDirectory(dir="/tmp") as folder:
        state = StateFolder(Path(folder))
        state.prepare()
        ensure_host_key(state.host_key)
        yield state


@pytest.fixture
async def url(open_postgres, postgres_url):
    await (await open_postgres()).close()
    return postgres_url


@pytest.fixture(autouse=True)
def no_trial_server(monkeypatch):
    monkeypatch.setattr("sshgame.installation.doctor.checks.check_login", lambda _: iter(()))


@pytest.fixture
def real():
    return find_programs()


def test_a_newer_pg_dump_is_passed_over_or_refused(
    state, url, postgres, real, tmp_path, monkeypatch
):
    newer = 'echo "pg_dump (PostgreSQL) 99.1"'
    monkeypatch.setenv("PATH", str(real))
    put_in_path(monkeypatch, tmp_path / "bin", "pg_dump", newer)
    monkeypatch.setattr(programs, "VERSIONED_FOLDERS", ())
    file = back_up(state, url, tmp_path / "b.tar.gz").file
    with postgres.database() as empty:
        with pytest.raises(AdminError, match="No server has used"):
            back_up(state, empty, tmp_path / "empty.tar.gz")
        restore(state, empty, file)
        assert postgres.query("SELECT COUNT(*) FROM service", empty) == [(1,)]
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    with pytest.raises(AdminError, match=r"needs pg_\w+ \d+\. .* postgresql-client-"):
        back_up(state, url, tmp_path / "c.tar.gz")
    monkeypatch.setenv("SSHGAME_DATABASE", url)
    assert (
        "Only 99 is installed"
        in sshgame("doctor", "--state-dir", state.root, *on_loopback(tmp_path)).stdout
    )


def on_loopback(folder):
    (folder / "sshgame.toml").write_text('host = "127.0.0.1"\nport = 0\n')
    return "--config", folder / "sshgame.toml"


def test_a_dump_that_cannot_be_read_back_is_not_saved(state, url, real, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "VERSIONED_FOLDERS", ())
    monkeypatch.setenv("PATH", "")
    cut_short = f'{real}/pg_dump "$@" | /usr/bin/head -c -20'
    put_in_path(
        monkeypatch,
        tmp_path / "bin",
        "pg_dump",
        f'[ "$1" = --version ] && exec {real}/pg_dump "$1"\n{cut_short}',
    )
    (tmp_path / "bin/pg_restore").symlink_to(real / "pg_restore")
    with pytest.raises(AdminError, match="cannot be read back"):
        back_up(state, url, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["bin"]


def test_a_dump_that_only_a_newer_release_reads_is_restored(
    state, url, postgres, real, tmp_path, monkeypatch
):
    """The stand-ins do what pg_restore 15 and 18 do with a dump by pg_dump 18."""
    file = back_up(state, url, tmp_path / "b.tar.gz").file
    monkeypatch.setattr(programs, "VERSIONED_FOLDERS", ())
    monkeypatch.setenv("PATH", "")
    own = f'[ "$1" = --version ] && exec {real}/pg_restore "$1"\n'
    own += 'echo "error: unsupported version" >&2; exit 1'
    put_in_path(monkeypatch, tmp_path / "own", "pg_restore", own)
    with postgres.database() as empty:
        with pytest.raises(AdminError, match="unsupported version"):
            restore(state, empty, file)
        version = '[ "$1" = --version ] && echo "(PostgreSQL) 99.1" && exit'
        header = 'echo; echo "SET transaction_timeout = 0;"'
        # pg_restore 18 leaves its output open for appending only.
        append = f"import fcntl; fcntl.fcntl(1, fcntl.F_SETFL, {os.O_APPEND})"
        header += f"; {sys.executable} -c '{append}'"
        put_in_path(
            monkeypatch,
            tmp_path / "new",
            "pg_restore",
            f'{version}\n{header}\n{real}/pg_restore "$@"',
        )
        put_in_path(monkeypatch, tmp_path / "new", "psql", f'{version}\n{real}/psql "$@"')
        restore(state, empty, file)
        assert postgres.query("SELECT COUNT(*) FROM service", empty) == [(1,)]


async def test_root_is_the_services_user_to_postgres(state, postgres, tmp_path, monkeypatch):
    if os.geteuid() != 0:
        pytest.skip("only root can act as another user")
    await SqliteStore(state.database).close()
    for path in (state.root, *state.root.rglob("*")):
        shutil.chown(path, "nobody")
    monkeypatch.chdir(tmp_path)
    postgres.query("CREATE ROLE nobody LOGIN")
    with postgres.database("OWNER nobody") as first, postgres.database("OWNER nobody") as second:

        def run(*command, database):
            # With no user in the URL, as in postgresql:///sshgame, the UNIX user counts.
            monkeypatch.setenv("SSHGAME_DATABASE", f"postgresql://{database.partition('@')[2]}")
            result = sshgame(*command, "--state-dir", state.root)
            assert result.exit_code == 0, result.output

        def as_the_manual_says():
            run("database", "move", database=first)
            run("doctor", *on_loopback(state.root), database=first)
            run("admin", "backup", tmp_path / "b.tar.gz", database=first)
            run("admin", "restore", tmp_path / "b.tar.gz", database=second)

        await asyncio.to_thread(as_the_manual_says)
        owners = "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'public'"
        assert postgres.query(owners, first) == postgres.query(owners, second) == [("nobody",)]
    assert (tmp_path / "b.tar.gz").owner() == "root" and os.geteuid() == 0
