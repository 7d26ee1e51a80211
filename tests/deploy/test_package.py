"""The package's parts that need no build. `python -m scripts.debian_trial` tries the whole."""

import gzip
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

import pytest

from scripts.debian_package.__main__ import COPIED, FILES, describe_libraries, package_version
from scripts.debian_package.generated import generated_files
from sshgame.cli import main
from sshgame.config import StateFolder, load_settings
from sshgame.ssh.host_key import ensure_host_key
from sshgame.store.sqlite import SqliteStore
from tests.support.openssh import need
from tests.support.server import clean_environment

OLD = [f"sshgame-2001010{day}T000000Z.tar.gz" for day in (1, 2, 3)]


def test_the_man_page_has_every_command():
    page = gzip.decompress(generated_files()["usr/share/man/man1/sshgame.1.gz"]).decode()
    names = [*main.commands, *(f"admin {name}" for name in main.commands["admin"].commands)]
    assert [name for name in names if f".SS sshgame {name}\n" not in page] == []


def test_the_settings_name_the_socket_that_systemd_holds(tmp_path):
    files = generated_files()
    (config := tmp_path / "sshgame.toml").write_bytes(files["usr/share/sshgame/sshgame.toml"])
    listen = f"ListenStream={load_settings(config, {}, {}).local_socket}\n"
    assert listen.encode() in files["lib/systemd/system/sshgame-play.socket"]


def test_every_unit_is_stopped_before_its_files_go():
    units = [Path(path).name for path in generated_files() if "systemd" in path]
    units += [name for name, (folder, _) in COPIED.items() if "systemd" in folder]
    assert {*units} <= {*(FILES / "prerm").read_text().split()}


def daily_backup(tmp_path, keep):
    """Return the exit status, and the files that are left."""
    (folder := tmp_path / "backups").mkdir()
    for name in (*OLD, "mine.tar.gz"):
        (folder / name).touch()
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environ = clean_environment(PATH=path, SSHGAME_STATE_DIR=str(tmp_path / "state"))
    status = subprocess.call([FILES / "daily-backup", folder, keep], env=environ)
    return status, sorted(file.name for file in folder.iterdir())


async def test_the_daily_backup_keeps_the_newest_and_the_operators_own(tmp_path):
    state = StateFolder(tmp_path / "state")
    state.prepare()
    ensure_host_key(state.host_key)
    await SqliteStore(state.database).close()
    status, (own, old, new) = daily_backup(tmp_path, "2")
    assert (status, own, old, new > OLD[-1]) == (0, "mine.tar.gz", OLD[-1], True)


@pytest.mark.parametrize(("keep", "status"), [("1", 1), ("0", 2), ("-1", 2), ("", 2)])
def test_nothing_is_deleted_unless_a_backup_was_made(tmp_path, keep, status):
    assert daily_backup(tmp_path, keep) == (status, ["mine.tar.gz", *OLD])


async def test_the_last_backup_of_a_lost_server_never_ages_out(tmp_path):
    state = StateFolder(tmp_path / "state")
    state.prepare()
    ensure_host_key(state.host_key)
    await SqliteStore(state.database).close()
    _, (_, of_another_key, _) = daily_backup(tmp_path, "1")
    assert of_another_key == OLD[-1]


def test_a_later_build_has_a_higher_version():
    versions = ["1.1.0+1798765432.ec584e0", package_version(1e9), package_version(1e9 + 1)]
    for lower, higher in pairwise(versions):
        assert subprocess.call([need("dpkg"), "--compare-versions", lower, "lt", higher]) == 0


def test_the_bundled_libraries_are_listed_with_their_licences(tmp_path):
    for name in ("click", "numpy", "textual_serve"):
        (folder,) = Path(sysconfig.get_path("purelib")).glob(f"{name}-*.dist-info")
        shutil.copytree(folder, tmp_path / folder.name)
    (tmp_path / "textual_serve").symlink_to(folder.with_name("textual_serve"))
    describe_libraries(tmp_path, tmp_path)
    assert f"numpy=={version('numpy')}\n" in (tmp_path / "libraries.txt").read_text()
    licences = (tmp_path / "copyright").read_text()
    assert "Pallets" in licences and "NumPy Developers" in licences
    assert "\nCopyright (c) 2014 The xterm.js authors" in licences
    assert "Roboto Mono" in licences and "common-licenses/Apache-2.0" in licences
