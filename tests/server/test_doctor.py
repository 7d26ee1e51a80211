import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from sshgame.config import StateFolder, socket_address
from sshgame.config.last_backup import record_backup
from sshgame.durations import DAY
from sshgame.installation import admin_client as client
from sshgame.installation import locations
from sshgame.installation.doctor import checks, machine
from sshgame.installation.doctor.sshd import pam as pam_rules
from sshgame.ssh.host_key import ensure_host_key
from tests.support.admin import sshgame
from tests.support.fake_programs import put_in_path
from tests.support.openssh import make_key, need
from tests.support.server import Server, as_toml


@pytest.fixture
def state(tmp_path):
    state = StateFolder(tmp_path / "state")
    state.prepare()
    ensure_host_key(state.host_key)
    return state


@pytest.fixture
def doctor(state, tmp_path, monkeypatch):
    """Returns what is not well, a line for each finding. It spares the slow check of a login."""
    monkeypatch.setattr(checks, "check_login", lambda _: iter(()))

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
    result = sshgame(*command)
    assert result.exit_code == 0 and "first screen from a trial server" in result.stdout
    assert not server.state.exists()
    with server:
        server.configure({"port": server.port, "greeting": "Ahoy"})
        result = sshgame("doctor", "--state-dir", server.state)
        server.configure({"relay_socket": "relay.sock"})
        assert "Nothing listens for the relay" in sshgame(*command).stdout
    assert result.exit_code == 0
    assert f"{server.config} is valid" in result.stdout
    assert "yet to take the new greeting" in result.stdout
    assert "first screen from the running server" in result.stdout
    assert f"running, on port {server.port}" in result.stdout
    assert server.output().partition("Host key: ")[2].split()[0] in result.stdout


BROKEN_SCREENS = """
import sys

if "serve" in sys.orig_argv:
    import textual.app

    def fail(*_, **__):
        raise TypeError("a library has changed")

    textual.app.App.__init__ = fail
"""


def test_a_server_that_starts_but_draws_nothing_is_a_problem(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(BROKEN_SCREENS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server = Server(tmp_path, settings={"host": "127.0.0.1", "port": 0}, expect_errors=True)
    command = ("doctor", "--state-dir", server.state, "--config", server.config)
    result = sshgame(*command)
    assert result.exit_code == 1 and "TypeError: a library has changed" in result.stdout
    with server:
        result = sshgame(*command)
    assert result.exit_code == 1 and "no screen from the running server" in result.stdout


def test_the_last_backups_age_and_result(doctor, state, installed, tmp_path):
    os.utime(state.host_key, (0, 0))
    assert "warning backups: No backup has been made" in doctor()
    record_backup(state, time.time() - 3.5 * DAY)
    assert "warning backups: The last good backup is 3 days old" in doctor()
    state.database.touch(0o600)
    assert sshgame("admin", "backup", tmp_path, "--state-dir", state.root).exit_code == 0
    assert doctor() == ""
    sshgame("admin", "backup", tmp_path / "absent/b.tar.gz", "--state-dir", state.root)
    assert "problem backups: The last backup failed. There is no folder" in doctor()
    record_backup(state, time.time())
    installed(LimitNOFILE=16384)
    installed("sshgame-backup.service", ActiveState="failed")
    assert "problem backups: The daily backup failed" in doctor()


def test_a_socket_unit_that_listens_elsewhere_than_the_settings_say(doctor, installed):
    installed(LimitNOFILE=16384)
    installed("sshgame.socket", ActiveState="active", Listen="[::]:2222 (Stream)")
    assert "problem port: systemd listens on port 2222 of ::" in doctor(host="127.0.0.1")
    assert "problem port" in doctor(host="", port=2022)
    installed("sshgame.socket", ActiveState="active", Listen="127.0.0.1:22 (Stream)")
    assert doctor(host="localhost", port=22) == doctor(host="", port=2222) == ""


def test_a_user_directory_that_the_sandbox_cuts_off(doctor, installed, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "ROOT", tmp_path)
    installed(PrivateNetwork="yes", LimitNOFILE=16384)
    installed("sshgame.socket", ActiveState="active")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/nsswitch.conf").write_text("passwd: files sss # nis\nnetgroup: nis\n")
    assert doctor(local_socket="play.sock") == ""
    (tmp_path / "etc/nsswitch.conf").write_text("passwd: files nis\n")
    assert "Install nscd" in doctor(local_socket="play.sock")
    (tmp_path / "run/nscd/socket").mkdir(parents=True)
    assert doctor(local_socket="play.sock") == ""


def test_a_package_left_on_the_old_python(doctor, tmp_path, monkeypatch):
    (tmp_path / "python3.99").touch()
    monkeypatch.setattr(machine, "SYSTEM_PYTHON", tmp_path / "python3.99")
    assert doctor() == ""
    monkeypatch.setattr(machine, "PACKAGE_PREFIX", sys.prefix)
    assert "has moved on to python3.99" in doctor()


def test_an_old_sqlite_is_named(doctor, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    assert "needs SQLite 3.25 or later" in doctor()


def test_a_server_that_does_not_answer_is_not_taken_for_stopped(doctor, state, monkeypatch):
    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.01)
    with socket.socket(socket.AF_UNIX) as hung, socket_address(state.admin_socket) as address:
        hung.bind(address)
        hung.listen()
        assert "problem port: The server did not answer" in doctor()
        restoring = sshgame("admin", "restore", "any.tar.gz", "--state-dir", state.root)
        assert "did not answer" in restoring.stderr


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


def test_a_password_in_a_variable_is_no_fault_of_the_file(
    doctor, postgres_url, tmp_path, monkeypatch
):
    (tmp_path / "sshgame.toml").touch()
    (tmp_path / "sshgame.toml").chmod(0o644)
    monkeypatch.setenv("SSHGAME_DATABASE", postgres_url)
    assert doctor(database="postgresql:///sshgame") == ""


def test_a_database_that_the_server_could_not_write_in(doctor, postgres, postgres_url):
    postgres.query("CREATE ROLE reader LOGIN")
    postgres.query("REVOKE CREATE ON SCHEMA public FROM PUBLIC", postgres_url)
    assert "reader may not write" in doctor(database=postgres_url.replace("game:", "reader:"))


@pytest.fixture
def installed(state, tmp_path, monkeypatch):
    """Sets what `systemctl show` says of a unit. The state folder counts as the system's."""
    monkeypatch.setattr(locations, "SYSTEM_STATE", state.root)
    script = f'cat "{tmp_path}/$2" 2>/dev/null || echo LoadState=not-found'
    put_in_path(monkeypatch, tmp_path / "bin", "systemctl", script)

    def install(unit="sshgame.service", **properties):
        lines = [
            f"{name}={value}\n" for name, value in {"LoadState": "loaded", **properties}.items()
        ]
        (tmp_path / unit).write_text("".join(lines))

    return install


def test_the_units_limits_count(doctor, installed, tmp_path):
    installed(ProtectHome="yes", LimitNOFILE=16384)
    assert "its unit has ProtectHome=yes" in doctor(authorized_keys="/home/ada/crew")
    installed(InaccessiblePaths=f"-{tmp_path}")
    assert f"cannot see {tmp_path}/sshgame.toml" in doctor()
    installed(LimitNOFILE=20)
    assert "The limit is 20" in doctor()
    installed(PrivateNetwork="yes", RestrictAddressFamilies="AF_UNIX", LimitNOFILE=16384)
    installed("sshgame.socket", ActiveState="active")
    assert "database URL needs one" in doctor(database="postgresql://127.0.0.1:1/sshgame")
    assert "Enable sshgame-metrics.socket" in doctor(metrics_port=1)


def test_our_own_sockets_and_variables_raise_no_alarm(doctor, installed, postgres_url, tmp_path):
    (tmp_path / "variables").write_text(f'# The secret\nSSHGAME_DATABASE="{postgres_url}"\n')
    installed(EnvironmentFiles=f"{tmp_path}/variables (ignore_errors=no)", LimitNOFILE=16384)
    installed("sshgame-metrics.socket", ActiveState="active")
    with socket.create_server(("127.0.0.1", 0)) as held_by_systemd:
        assert doctor(workers=2, metrics_port=held_by_systemd.getsockname()[1]) == ""


def test_files_are_read_as_the_services_user(monkeypatch):
    monkeypatch.setattr(checks, "check_login", lambda _: iter(()))
    if os.geteuid() != 0:
        pytest.skip("only root can act as another user")
    with TemporaryDirectory(dir="/tmp") as folder:
        shutil.chown(folder, "nobody")
        config, closed = Path(folder, "sshgame.toml"), Path(folder, "closed")
        closed.mkdir(0o700)
        make_key(closed / "ada")
        config.write_text(
            as_toml({"host": "127.0.0.1", "port": 0, "authorized_keys": "closed/ada.pub"})
        )
        config.chmod(0o600)

        def doctor():
            return sshgame("doctor", "--state-dir", folder, "--config", config)

        assert f"user, nobody, cannot read {config}" in doctor().stdout
        config.chmod(0o644)
        assert f"user, nobody, cannot read {closed}/ada.pub" in doctor().stdout
        closed.chmod(0o755)
        (closed / "ada.pub").chmod(0o644)
        assert doctor().exit_code == 0


def test_a_port_in_use(doctor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for setting in ("port", "metrics_port"):
            assert "in use" in doctor(**{setting: taken.getsockname()[1]})


def test_too_few_descriptors(doctor, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, 1024))
    assert doctor(limits={"connections": 500}) == ""
    assert "The limit is 1024" in doctor(limits={"connections": 900})


def test_the_key_list(doctor, tmp_path):
    good = make_key(tmp_path / "ada").with_suffix(".pub").read_text()
    assert "Cannot read the key list" in doctor(authorized_keys="crew")
    (tmp_path / "crew").write_text("# nobody yet\n")
    assert "lets nobody in" in doctor(authorized_keys="crew")
    (tmp_path / "crew").write_text(good)
    assert "Set local_group" in doctor(authorized_keys="crew", local_socket="play.sock")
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
    monkeypatch.setattr(pam_rules, "PAM_FILE", pam := tmp_path / "pam")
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
    assert "clientaliveinterval" in findings(block.replace("AliveInterval 20", "AliveInterval 0"))
    assert "forcecommand" in findings(block.replace("relay.py", "old/relay.py"))
    assert "no block for play" in findings("")
    assert "disableforwarding 'no', not 'yes'" in findings(
        f"Match User *\nDisableForwarding no\n{block}"
    )
    assert "keeps play out" in findings(f"AllowUsers ada\n{block}")
    for earlier in ("Address 10.1.0.0/16", "Address 10.2.*", "Host *.example", "LocalPort 2200"):
        found = findings(f"Match {earlier}\nDisableForwarding no\n{block}")
        assert f"Under `Match {earlier}` ({file} line 3), play has disableforwarding 'no'" in found
        assert findings(f"Match {earlier} User *,!play\nDisableForwarding no\n{block}") == ""
    (sshd_folder / "office.conf").write_text("Match LocalAddress 2001:db8::/32\nPermitTunnel yes\n")
    (sshd_folder / "office.conf").chmod(0o644)
    assert "office.conf line 1" in findings(f"Include {sshd_folder}/*.conf\n{block}")
    assert "by its groups" in findings(f"AllowGroups staff\n{block}")
    monkeypatch.setattr(pam_rules, "LIMITS_FILE", limits := tmp_path / "limits.conf")
    limits.write_text("# * - maxlogins 1\n* hard maxlogins 4\n")
    assert findings(block) == ""
    pam.write_text(pam.read_text() + "session required pam_limits.so\n")
    assert f"PAM allows 4 logins at once ({limits} line 2)" in findings(block)
    limits.write_text("play - maxlogins unlimited\n* hard maxlogins 4\n")
    assert findings(block) == ""
    said = sshgame(
        "doctor",
        "--state-dir",
        tmp_path / "state",
        "--config",
        tmp_path / "sshgame.toml",
        "--sshd-config",
        file,
    )
    assert "players' addresses to this machine's users, in who and last" in said.stdout
    assert "Bad configuration option" in findings("Scribble yes\n")
    assert "account of its own" in findings(block, relay_user="root")
    assert "no account absent" in findings(block, relay_user="absent")
