"""The units' hardening, held against what a traced server and its computer players really do."""

import os
import re
import socket
import subprocess
import sys
from functools import cache

import pytest

from sshgame.games import GAMES
from sshgame.installation.system_files import Installation, system_file
from tests.support.admin import admin, play_computer
from tests.support.openssh import Piped, Terminal, need
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")

# As systemd does it: the socket becomes descriptor 3 of the server's own process.
ACTIVATE = 'LISTEN_FDS=1 LISTEN_FDNAMES=ssh LISTEN_PID=$$ exec "$@" 3<&{}'
CHANGES = r"(?:mkdir|unlink|rename|link|chmod|fchmod|utimens)\w*\(.*|open\w*\(.*O_(?:WRONLY|RDWR).*"


@cache
def calls_in(name):
    if not name.startswith("@"):
        return {name}
    command = [need("systemd-analyze"), "syscall-filter", name]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return set().union(*map(calls_in, re.findall(r"(?m)^ +([@\w-]+)$", listing)))


def allowed_calls(unit):
    allowed = set()
    for deny, names in re.findall(r"(?m)^SystemCallFilter=(~?)(.*)", unit):
        calls = set().union(*map(calls_in, names.split()))
        allowed = allowed - calls if deny else allowed | calls
    return allowed


def trace_a_day(folder, activated, arguments):
    trace = folder / "trace"
    program = [need("strace"), "-Dfq", "-o", trace, sys.executable, "-B", "-m", "sshgame"]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        if activated:
            program = ["bash", "-c", ACTIVATE.format(listener.fileno()), "bash", *program]
        environ = {"PYTHONDONTWRITEBYTECODE": "1", "TMPDIR": str(folder / "tmp")}
        (folder / "tmp").mkdir()
        server = Server(folder, program=program, arguments=arguments, environ=environ)
        server.start(pass_fds=[listener.fileno()])
    try:
        with Terminal(server, user="guest") as screen, Piped(server, "api", user="guest") as bot:
            screen.sees("Quick match")
            for game in GAMES:
                play_computer(bot, game)
            assert admin(server, "say", "Ahoy").exit_code == 0
            server.reload()
        assert server.stop() == 0
    finally:
        server.kill()
    wait_until(lambda: re.search(rf"(?m)^{server.pid} +\+\+\+ exited", trace.read_text()))
    return trace.read_text()


@pytest.mark.parametrize(("name", "workers"), [("port-service", 1), ("socket-service", 2)])
def test_the_server_does_nothing_that_its_unit_forbids(tmp_path, request, name, workers):
    arguments = ["--workers", workers]
    if workers > 1:
        arguments += ["--database", request.getfixturevalue("postgres_url")]
    unit = system_file(name, Installation())
    trace = trace_a_day(tmp_path, name == "socket-service", arguments)
    assert "sshgame.ai.pool.worker" in trace

    made = set(re.findall(r"(?m)^\d+ +(\w+)\(", trace))
    # SQLite calls this only as root, which the unit never is.
    only_as_root = {"fchown"} if os.geteuid() == 0 else set()
    assert made - allowed_calls(unit) - only_as_root == set()

    families = set(re.findall(r" socket(?:pair)?\((AF_\w+)", trace))
    assert families <= set(re.search(r"(?m)^RestrictAddressFamilies=(.*)", unit)[1].split())

    if sys.version_info >= (3, 14):
        # Importing ctypes makes libffi ask for one such page. Refused, it does without.
        trace = trace.replace("mmap(NULL, 4096, PROT_READ|PROT_WRITE|PROT_EXEC,", "")
    assert not re.findall(r"mmap\(.*PROT_WRITE\|PROT_EXEC.*|mprotect\(.*PROT_EXEC.*", trace)
    assert not re.findall(r"CLONE_NEW\w+|SCHED_FIFO|SCHED_RR|S_IS[UG]ID", trace)

    changes = re.findall(rf"(?m)^\d+ +({CHANGES})", trace)
    changed = {path for call in changes for path in re.findall(r'"(/[^"]*)"', call)}
    writable = (f"{tmp_path}/state", f"{tmp_path}/tmp/", "/tmp/tmp", "/dev/null")
    assert any(path.endswith("admin.lock") for path in changed)
    assert {path for path in changed if not path.startswith(writable)} == set()
