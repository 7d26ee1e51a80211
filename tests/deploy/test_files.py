"""What `sshgame template` prints, as systemd reads it."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from sshgame.config import Settings
from sshgame.installation.system_files import Installation, system_file
from tests.support.admin import sshgame
from tests.support.openssh import need

IN_OPT = Installation(
    settings=Settings(host="192.0.2.10", public_port=22),
    python=Path("/opt/sshgame/bin/python"),
    package=Path("/opt/sshgame/lib"),
)


@pytest.mark.parametrize(
    ("name", "worst"),
    [
        ("socket-service", 0.5),
        ("relay-service", 0.5),
        ("sockets-service", 0.5),
        ("port-service", 1.3),
    ],
)
def test_exposure(tmp_path, name, worst):
    (unit := tmp_path / "sshgame.service").write_text(system_file(name, IN_OPT))
    command = [need("systemd-analyze"), "security", "--offline=true", unit]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) <= worst


@pytest.mark.parametrize(
    "names",
    [
        ("socket", "socket-service", "metrics-socket", "web-socket"),
        ("relay-socket", "relay-service"),
        ("port-service",),
        ("sockets-service", "port-socket", "play-socket"),
    ],
)
def test_systemd_finds_no_fault_in_what_is_printed(tmp_path, names):
    (config := tmp_path / 'my "100%" settings.toml').write_text('host = "2001:db8::1"')
    units = []
    for name in names:
        text = sshgame("template", name, "--config", config).stdout
        units.append(tmp_path / re.match("# Install as /etc/systemd/system/(.*)", text)[1])
        units[-1].write_text(text)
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


def test_the_jail_blocks_every_port_by_which_players_come():
    relayed = replace(IN_OPT, settings=Settings(relay_socket="/run/relay.sock"))
    assert re.search(r"(?m)^port *= 22,2222$", system_file("fail2ban-jail", relayed))
