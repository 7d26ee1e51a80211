import json
import os
import resource
import shutil
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from sshgame.config import StateFolder
from sshgame.server.doctor import sshd as sshd_checks
from sshgame.ssh.keys.host_key import ensure_host_key
from tests.support.admin import sshgame
from tests.support.openssh import make_key, need
from tests.support.server import Server, as_toml


@pytest.fixture
def state(tmp_path):
    state = StateFolder(tmp_path / "state")
    state.prepare()
    ensure_host_key(state.host_key)
    return state


@pytest.fixture
def doctor(state, tmp_path):
    """Returns what is not well, a line for each finding."""

    def doctor(*flags, **settings):
        usual = {"host": "127.0.0.1", "port": 0, "limits": {"connections": 10}}
        (config := tmp_path / "sshgame.toml").write_text(as_toml(usual | settings))
        result = sshgame("doctor", "--json", "--state-dir", state.root, "--config", config, *flags)
        found = json.loads(result.stdout)
        assert result.exit_code == any(each["verdict"] == "problem" for each in found)
        lines = (f"{each['verdict']} {each['check']}: {each['text']}" for each in found)
        return "\n".join(line for line in lines if not line.startswith("ok"))

    return doctor


def test_before_the_first_start_and_while_serving_all_is_well(tmp_path):
    server = Server(tmp_path, settings={"host": "127.0.0.1", "port": 0})
    command = ("doctor", "--state-dir", server.state, "--config", server.config)
    assert sshgame(*command).exit_code == 0
    assert not server.state.exists()
    with server:
        server.configure({"port": server.port})
        result = sshgame(*command)
        server.configure({"relay_socket": "relay.sock"})
        assert "Nothing listens for the relay" in sshgame(*command).stdout
    assert result.exit_code == 0
    assert f"running, on port {server.port}" in result.stdout
    assert server.output().partition("Host key: ")[2].split()[0] in result.stdout


def test_bad_settings(doctor, tmp_path):
    assert doctor() == ""
    assert "Did you mean port?" in doctor(prot=1)
    assert "Did you mean salvo?" in doctor(games=["salva"])
    assert "workers need PostgreSQL" in doctor(workers=2)
    (tmp_path / "sshgame.toml").chmod(0o666)
    assert "chmod o-w" in doctor()


def test_open_permissions(doctor, state):
    state.host_key.chmod(0o644)
    state.data.chmod(0o750)
    found = doctor()
    assert f"chmod 600 {state.host_key}" in found and f"chmod 700 {state.data}" in found


def test_a_damaged_key_and_database_are_named_and_left_alone(doctor, state):
    for path in (state.host_key, state.database):
        path.touch(0o600)
        path.write_text("scribble" * 100)
    key, database = doctor().splitlines()
    assert key.startswith("problem host key") and "Restore" in key
    assert database.startswith("problem database") and "Restore" in database
    assert state.database.read_text() == state.host_key.read_text() == "scribble" * 100
    state.host_key.unlink()
    assert "warning host key: It is missing" in doctor()


def test_postgres_and_its_password(doctor, postgres_url, tmp_path):
    (tmp_path / "sshgame.toml").touch()
    (tmp_path / "sshgame.toml").chmod(0o644)
    assert "chmod 640" in doctor(database=postgres_url)
    (tmp_path / "sshgame.toml").chmod(0o640)
    assert doctor(database=postgres_url) == ""
    found = doctor(database=postgres_url.replace("/test", "/absent"))
    assert "does not exist" in found and "sesame" not in found


def test_a_port_in_use(doctor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for setting in ("port", "metrics_port"):
            assert "in use" in doctor(**{setting: taken.getsockname()[1]})


def test_too_few_descriptors(doctor, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, 1024))
    assert doctor(limits={"connections": 812}) == ""
    assert "The limit is 1024" in doctor(limits={"connections": 813})


def test_the_key_list(doctor, tmp_path):
    good = make_key(tmp_path / "ada").with_suffix(".pub").read_text()
    assert "Cannot read the key list" in doctor(authorized_keys="crew")
    (tmp_path / "crew").write_text("# nobody yet\n")
    assert "lets nobody in" in doctor(authorized_keys="crew")
    (tmp_path / "crew").write_text(f"{good}scribble\n")
    assert doctor(authorized_keys="crew").startswith("warning key list: Line 2 ")


@pytest.fixture
def sshd_folder(monkeypatch):
    """Holds a host key. Root's sshd wants a folder in /run, so it runs as an ordinary user."""
    need("sshd")
    with TemporaryDirectory(dir="/tmp") as folder:
        key = make_key(Path(folder) / "key")
        if os.geteuid() == 0:
            for path in (folder, key):
                shutil.chown(path, "nobody")
            monkeypatch.setattr(subprocess, "run", partial(subprocess.run, user="nobody"))
        yield Path(folder)


def test_the_sshd_block_as_sshd_reads_it(doctor, sshd_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(sshd_checks, "PAM_FILE", pam := tmp_path / "pam")
    block, file = sshgame("template", "sshd").stdout, sshd_folder / "sshd_config"

    def findings(text, **settings):
        file.write_text(f"HostKey {sshd_folder}/key\nUsePAM yes\n{text}")
        file.chmod(0o644)
        found = doctor("--sshd-config", file, **settings).splitlines()
        return "\n".join(f for f in found if "no account play" not in f and "OpenSSH 9.2" not in f)

    assert "People without a key" in findings(block)
    assert findings(block, guests=False) == ""
    pam.write_text("auth sufficient pam_succeed_if.so quiet user = play\n")
    assert findings(block) == ""
    assert findings(block.replace(sys.executable, os.path.realpath(sys.executable))) == ""
    assert findings(block.replace("AliveInterval 20", "AliveInterval 30")) == ""
    assert "clientaliveinterval" in findings(block.replace("AliveInterval 20", "AliveInterval 0"))
    assert "forcecommand" in findings(block.replace("relay.py", "old/relay.py"))
    assert "no block for play" in findings("")
    assert "disableforwarding 'no', not 'yes'" in findings(
        f"Match User *\nDisableForwarding no\n{block}"
    )
    assert "keeps play out" in findings(f"AllowUsers ada\n{block}")
    assert "Bad configuration option" in findings("Scribble yes\n")
    assert "account of its own" in findings(block, relay_user="root")
    assert "no account absent" in findings(block, relay_user="absent")
