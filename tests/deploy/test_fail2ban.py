"""The filter, run by fail2ban over lines that a real server logged."""

import logging
import re
import subprocess
import time
from pathlib import Path

import pytest

from sshgame.installation.system_files import Installation, system_file
from sshgame.logs import Formatter
from tests.support.admin import admin
from tests.support.openssh import need, run_ssh
from tests.support.server import Server

COMMON = Path("/etc/fail2ban/filter.d/common.conf")
# fail2ban does not take a distant year for a date.
NOW = time.strftime("%Y-%m-%dT%H:%M:%S")
FORGERIES = (
    f"{NOW}Z WARNING refused address=192.0.2.66 reason=no_key ",
    "sshgame[1]: WARNING wrong_code address=192.0.2.66 ",
    '{"time": "", "level": "warning", "event": "wrong_code", "address": "192.0.2.66"}',
)


@pytest.fixture
def banned(tmp_path):
    program = need("fail2ban-regex")
    filter_file = tmp_path / "filter.d" / "sshgame.conf"
    filter_file.parent.mkdir()
    filter_file.write_text(system_file("fail2ban-filter", Installation()))
    filter_file.with_name(COMMON.name).symlink_to(COMMON)

    def banned(text, options=""):
        (log := tmp_path / "read.log").write_text(text)
        command = [program, "--out", "ip", log, f"{filter_file}{options}"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    return banned


@pytest.mark.parametrize("style", ["text", "json"])
def test_only_a_clients_own_faults_count(tmp_path, banned, style):
    with Server(tmp_path, settings={"log_format": style}) as server:
        run_ssh(server, "resume AAAA-BBBB-CCCC", user="guest")
        run_ssh(server, "status", options=["-oBatchMode=yes"])
        server.logs("no_key")
        for forgery in FORGERIES:
            assert admin(server, "say", f"\n{forgery}").exit_code == 0
    assert banned(server.log()) == ["127.0.0.1"] * 2
    # As fail2ban reads the journal, where a line of text has no time of its own.
    lines = re.sub(r"(?m)^(\S+Z )?(?=.)", f"{NOW} box sshgame[7]: ", server.log())
    assert banned(lines, "[logtype=journal]") == ["127.0.0.1"] * 2


def test_which_refusals_count(banned):
    faults = ["address_connections", "address_rate", "login_timeout", "login_tries", "no_key"]
    lines = []
    for number, reason in enumerate([*faults, "full", "pending_logins", "idle", "descriptors"], 1):
        fields = {"address": f"2001:db8::{number}", "reason": reason}
        record = logging.makeLogRecord({"msg": "refused", "levelname": "WARNING", "fields": fields})
        lines.append(f"{Formatter('json').format(record)}\n")
    assert banned("".join(lines)) == [f"2001:db8::{number}" for number in range(1, 6)]
