"""The check that matters most: a real login draws a first screen."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sshgame.config.loading import PREFIX
from sshgame.installation.doctor.findings import Findings, ok, problem
from sshgame.installation.service import Service
from sshgame.ssh.probe import NoScreen, see_first_screen

_LOOPBACK = "127.0.0.1"
_SYSTEMDS_VARIABLES = ("NOTIFY_SOCKET", "JOURNAL_STREAM")


def check_login(service: Service) -> Findings:
    door = service.running.get("door_for_guests") if service.running else None
    server = "the running server" if door else "a trial server, on loopback"
    try:
        with ExitStack() as stack:
            host, port, fingerprint = door or stack.enter_context(_trial_server(service))
            asyncio.run(see_first_screen(host, port, fingerprint))
    except NoScreen as failure:
        cure = "See its log." if door else "Install sshgame again, with its constraints.txt."
        yield problem(f"A guest got no screen from {server}: {str(failure).rstrip('.')}. {cure}")
    else:
        yield ok(f"A guest logged in over SSH and got the first screen from {server}.")


@contextmanager
def _trial_server(service: Service) -> Iterator[tuple[str, int, str]]:
    """This installation's code, run by the service's user, with default settings and no data."""
    user = service.user
    foreign = (PREFIX, *_SYSTEMDS_VARIABLES)
    with TemporaryDirectory(dir="/tmp") as folder, Path(folder, "log").open("w+") as log:
        if user:
            os.chown(folder, user.uid, user.gid)
        flags = ["--host", _LOOPBACK, "--port", "0", "--state-dir", folder]
        try:
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", "sshgame", "serve", *flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd="/",
                env={
                    name: text for name, text in os.environ.items() if not name.startswith(foreign)
                },
                user=user.uid if user else None,
                group=user.gid if user else None,
                extra_groups=user.groups if user else None,
            )
        except OSError as error:
            raise NoScreen(f"its user cannot run {sys.executable}: {error.strerror}") from None
        try:
            with server:
                try:
                    yield _door_of(server)
                finally:
                    server.terminate()
        except NoScreen as failure:
            log.seek(0)
            causes = re.findall(r"\w*Error: [^\n\\]*", log.read())
            raise NoScreen(f"{failure} ({causes[-1]})" if causes else failure) from None


def _door_of(server: "subprocess.Popen[str]") -> tuple[str, int, str]:
    said = ""
    for line in server.stdout or ():
        said += line
        if found := re.search(r"-p (\d+).*Host key: (\S+)", said, re.DOTALL):
            return _LOOPBACK, int(found[1]), found[2]
    raise NoScreen("it did not start")
