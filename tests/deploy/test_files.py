"""deploy/ holds what `sshgame template` prints. UPDATE_SNAPSHOTS=1 writes it again."""

import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from sshgame.config import Settings
from sshgame.installation.system_files import PURPOSES, Installation, system_file
from tests.support.admin import sshgame
from tests.support.openssh import need

DEPLOY = Path(__file__).parents[2] / "deploy"
FILES = {
    "settings": "sshgame.toml",
    "socket": "spare-address/sshgame.socket",
    "socket-service": "spare-address/sshgame.service",
    "relay-socket": "beside-sshd/sshgame-relay.socket",
    "relay-service": "beside-sshd/sshgame.service",
    "port-service": "own-port/sshgame.service",
    "sockets-service": "any-sockets/sshgame.service",
    "port-socket": "any-sockets/sshgame.socket",
    "play-socket": "sshgame-play.socket",
    "metrics-socket": "sshgame-metrics.socket",
    "fail2ban-filter": "fail2ban/filter.d/sshgame.conf",
    "fail2ban-jail": "fail2ban/jail.d/sshgame.conf",
}
IN_OPT = Installation(
    settings=Settings(host="192.0.2.10", public_port=22),
    python=Path("/opt/sshgame/bin/python"),
    package=Path("/opt/sshgame/lib"),
)


@pytest.mark.parametrize("name", sorted(set(PURPOSES) - {"sshd"}))
def test_deploy_holds_the_templates(name):
    file, text = DEPLOY / FILES[name], system_file(name, IN_OPT)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("name", "worst"),
    [
        ("socket-service", 0.5),
        ("relay-service", 0.5),
        ("sockets-service", 0.5),
        ("port-service", 1.3),
    ],
)
def test_exposure(name, worst):
    command = [need("systemd-analyze"), "security", "--offline=true", DEPLOY / FILES[name]]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) <= worst


@pytest.mark.parametrize(
    "names",
    [
        ("socket", "socket-service", "metrics-socket"),
        ("relay-socket", "relay-service"),
        ("port-service",),
        ("sockets-service", "port-socket", "play-socket"),
    ],
)
def test_systemd_finds_no_fault_in_what_is_printed(tmp_path, names):
    (config := tmp_path / 'my "100%" settings.toml').write_text('host = "2001:db8::1"')
    units = [tmp_path / Path(FILES[name]).name for name in names]
    for name, unit in zip(names, units, strict=True):
        unit.write_text(sshgame("template", name, "--config", config).stdout)
    verify = subprocess.run([need("systemd-analyze"), "verify", *units], capture_output=True)
    assert (verify.returncode, b"sshgame" in verify.stderr) == (0, False), verify.stderr
    service = (tmp_path / "sshgame.service").read_text()
    assert f'--config "{tmp_path}/my \\"100%%\\" settings.toml"\n' in service


def test_the_sandbox_makes_way_for_a_home_and_for_the_relay():
    at_home = replace(IN_OPT, python=Path("/home/ada/venv/bin/python"))
    assert "\nProtectHome=read-only\n" in system_file("port-service", at_home)
    relayed = replace(IN_OPT, settings=Settings(relay_socket="/run/relay.sock"))
    assert "PrivateUsers=" not in system_file("socket-service", relayed)
    local = replace(IN_OPT, settings=Settings(local_socket="/run/play.sock"))
    assert "PrivateUsers=" not in system_file("port-service", local)
    assert "ListenStream=/run/relay.sock\n" in system_file("relay-socket", relayed)


def test_a_unit_that_could_not_work_is_not_printed(tmp_path):
    (config := tmp_path / "sshgame.toml").write_text("port = 22")
    for name, cure in (("socket", "--host"), ("port-service", "socket-service")):
        result = sshgame("template", name, "--config", config)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cure in result.stderr
