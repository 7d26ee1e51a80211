"""A server on a machine whose users the test makes up, and `sshgame play` run as each of them.

The uids are real. Their names are in files that only the server sees, in a mount namespace.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.openssh import need
from tests.support.server import PATIENCE, ROOT, Server, clean_environment

ADA, BOB, EVE = 61001, 61002, 61003
CREW = 61100
USERS = {"ada": ADA, "bob": BOB, "eve": EVE}
_CLIENT_FILES = ("__init__.py", "__main__.py", "local_client.py", "relay.py")
_MOUNT = 'for f in passwd group machine-id; do mount --bind "$0/$f" /etc/$f; done; exec "$@"'


class SharedMachine:
    def __init__(self, folder, settings):
        self.folder = folder
        self.socket = folder / "play.sock"
        folder.chmod(0o755)
        # Other users may be unable to reach the checkout. This is all that the client may need.
        (folder / "sshgame").mkdir()
        for name in _CLIENT_FILES:
            shutil.copy(ROOT / "sshgame" / name, folder / "sshgame")
        self.set_users(USERS)
        (folder / "group").write_text(f"root:x:0:\ncrew:x:{CREW}:ada,bob\n")
        (folder / "machine-id").write_text("1" * 32)
        inside = [need("unshare"), "--mount", "sh", "-ec", _MOUNT, str(folder)]
        self.server = Server(
            folder / "server",
            settings={"local_socket": str(self.socket), **settings},
            program=[*inside, sys.executable, "-m", "sshgame"],
        )

    def set_users(self, users):
        lines = [f"{name}:x:{uid}:{uid}::/:/bin/sh\n" for name, uid in {"root": 0, **users}.items()]
        (self.folder / "passwd").write_text("".join(lines))

    def python_as(self, uid):
        become = [need("setpriv"), f"--reuid={uid}", f"--regid={uid}", "--clear-groups"]
        return [*become, "env", "-C", str(self.folder), need("/usr/bin/python3")]

    def play_argv(self, uid, *words, socket=None):
        command = ["-m", "sshgame", "play", "--socket", str(socket or self.socket), *words]
        return [*self.python_as(uid), *command]

    def play(self, uid, *words, stdin="", socket=None, environ=None):
        return subprocess.run(
            self.play_argv(uid, *words, socket=socket),
            input=stdin,
            capture_output=True,
            text=True,
            env=clean_environment(**(environ or {})),
            timeout=PATIENCE,
        )


@contextmanager
def shared_machine(**settings):
    if os.geteuid() != 0:
        pytest.skip("only root can run a client as another user")
    # Short, since a socket's path has a limit.
    with TemporaryDirectory(dir="/tmp") as folder:
        machine = SharedMachine(Path(folder), settings)
        with machine.server:
            yield machine
