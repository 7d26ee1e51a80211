"""What an operator does to a service, and what happens to one, must not go silently wrong."""

import io
import os
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from sshgame.config import Settings, StateFolder
from sshgame.installation.system_files import Installation, system_file
from sshgame.server.launch import ServeOptions, prepare_launch
from tests.support.admin import admin, admin_json
from tests.support.server import PATIENCE, ROOT, Server, wait_until

# What RestrictAddressFamilies=AF_UNIX does to every process of a service.
NO_NETWORK = """
import errno, socket, sys

def refuse(event, arguments):
    if event == "socket.__new__" and arguments[1] in (socket.AF_INET, socket.AF_INET6):
        if sys._getframe(1).f_locals.get("fileno") is None and ".worker" in str(sys.orig_argv):
            raise OSError(errno.EAFNOSUPPORT, "Address family not supported by protocol")

sys.addaudithook(refuse)
"""
SYSTEM_PYTHON = Path("/usr/bin/python{}.{}".format(*sys.version_info))


def systemctl_reload(server):
    """Run the unit's own line, as systemd would."""
    line = re.search("^ExecReload=(.*)$", system_file("port-service", Installation()), re.M)[1]
    command = shlex.split(line.replace("$MAINPID", str(server.pid)))
    environ = server.environ | {"STATE_DIRECTORY": str(server.state)}
    return subprocess.run(command, env=environ, capture_output=True, text=True, timeout=PATIENCE)


def test_a_reload_fails_with_the_cause(tmp_path):
    with Server(tmp_path) as server:
        server.configure({"greting": "Ahoy"})
        refused = systemctl_reload(server)
        assert refused.returncode == 1 and "Did you mean greeting?" in refused.stderr
        server.configure({"authorized_keys": "absent"})
        assert "Cannot read the key list" in admin(server, "reload").stderr
        server.configure({"greeting": "Ahoy", "log_format": "json"})
        assert admin_json(server, "reload") == {"need_restart": ["log_format"]}


def test_workers_with_no_network_run_without_metrics_and_all_reload(tmp_path, postgres_url):
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    settings = {"workers": 2, "metrics_port": 1}
    environ = {"PYTHONPATH": str(tmp_path)}
    with Server(tmp_path, settings=settings, database=postgres_url, environ=environ) as server:
        assert "sshgame-metrics.socket" in server.logs("metrics_not_served")
        assert admin_json(server, "reload") == {"need_restart": []}
        wait_until(lambda: server.log().count(" reloaded") == 3, server.log)


def test_a_failed_start_of_workers_is_one_line_on_the_systems_python(tmp_path):
    """Debian 12 has Python 3.11.2, whose `except*` differs from that of later releases."""
    python = SYSTEM_PYTHON if SYSTEM_PYTHON.exists() else sys.executable
    subprocess.run([python, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    packages = [str(ROOT), *(path for path in sys.path if path.endswith("-packages"))]
    server = Server(
        tmp_path,
        settings={"workers": 2},
        database=f"postgresql:///absent?host={tmp_path}",
        program=[tmp_path / "venv/bin/python", "-m", "sshgame"],
        environ={"PYTHONPATH": os.pathsep.join(packages)},
    )
    assert server.fail_to_start().startswith("Error: Cannot use PostgreSQL")


def test_the_start_up_text_is_written_whole(tmp_path, monkeypatch):
    writes = []

    class Unbuffered(io.StringIO):
        encoding = "utf-8"

        def write(self, text):
            writes.append(text)

    options = ServeOptions(StateFolder(tmp_path), None, {})
    launch = prepare_launch(options, Settings(host="127.0.0.1", port=0), [])
    with monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", Unbuffered())
        launch.announce()
    launch.sockets.close()
    (text,) = filter(None, writes)
    assert text.endswith("(ED25519)\n")


def test_a_socket_from_systemd_that_is_not_where_host_says_stops_the_start(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        activate = f'LISTEN_FDS=1 LISTEN_PID=$$ exec "$@" 3<&{listener.fileno()}'
        program = ["bash", "-c", activate, "bash", sys.executable, "-m", "sshgame"]
        server = Server(tmp_path, program=program, host="127.0.0.2")
        server.launch(pass_fds=[listener.fileno()])
        try:
            assert server.process.wait(PATIENCE) == 1
        finally:
            server.kill()
    assert "sshgame template port-socket" in server.log()


# The migration holds its thread until the test lets it go.
SLOW_MIGRATION = """
import os, time
from sshgame.server import lifecycle
from sshgame.store import migrations

lifecycle.PROGRESS_SECONDS, real = 0.05, migrations.migrate

def migrate(*arguments):
    while not os.path.exists("go"):
        time.sleep(0.01)
    real(*arguments)

migrations.migrate = migrate
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_a_long_migration_keeps_asking_for_time(tmp_path, request, workers):
    (tmp_path / "sitecustomize.py").write_text(SLOW_MIGRATION)
    with (
        TemporaryDirectory(dir="/tmp") as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        server = Server(
            tmp_path,
            settings={"workers": workers},
            database=request.getfixturevalue("postgres_url") if workers > 1 else None,
            environ={"PYTHONPATH": str(tmp_path), "NOTIFY_SOCKET": f"{folder}/notify"},
        )
        server.launch()
        try:
            assert {systemd.recv(99) for _ in range(3)} == {b"EXTEND_TIMEOUT_USEC=90000000"}
            (tmp_path / "go").touch()
            while systemd.recv(99) != b"READY=1":
                pass
            assert server.stop() == 0
        finally:
            server.kill()
