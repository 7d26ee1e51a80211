"""A real sshd on a spare loopback port, with the block that the product prints.

Nothing on the machine is changed. Run by root, sshd lives in a mount namespace of its own, where
an account `play` and a PAM rule for guests exist. Run by anyone else, it admits that user alone.
"""

import getpass
import os
import pwd
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from sshgame import relay
from sshgame.installation.system_files import sshd_closes_unused
from tests.support.openssh import HOST, make_key, need
from tests.support.server import PATIENCE, reserve_port, wait_until

AS_ROOT = os.geteuid() == 0
RELAY_ACCOUNT = "nobody" if AS_ROOT else getpass.getuser()
"""The server's name for the account that sshd runs the relay as."""

# The line that the manual gives, in front of the rules that Debian has.
PAM_RULES = """\
auth sufficient pam_succeed_if.so quiet user = play
auth [success=1 default=ignore] pam_unix.so
auth requisite pam_deny.so
auth required pam_permit.so
account required pam_permit.so
session required pam_permit.so
"""


def _opening_the_way(paths):
    """Shell lines that let any user reach these folders, by covering closed parents."""
    covered, lines, later = set(), [], []
    for number, path in enumerate(sorted({Path(path).resolve() for path in paths})):
        closed = [parent for parent in path.parents if not parent.stat().st_mode & 0o001]
        if closed:
            kept, quoted = f"/run/kept{number}", shlex.quote(str(path))
            lines.append(f"mkdir {kept}; mount --bind {quoted} {kept}")
            covered.add(shlex.quote(str(closed[-1])))
            later.append(f"mkdir -p {quoted}; mount --bind {kept} {quoted}")
    return [*lines, *(f"mount -t tmpfs -o mode=755 none {top}" for top in covered), *later]


class Sshd:
    private_system = AS_ROOT
    user = "play" if AS_ROOT else RELAY_ACCOUNT

    def __init__(self, relay_socket):
        self.relay_socket = relay_socket
        self.folder = relay_socket.parent
        self.folder.chmod(0o755)
        self._log = self.folder / "sshd.log"

    def __enter__(self):
        self.port = reserve_port()
        config = self.folder / "sshd_config"
        config.write_text(
            f"ListenAddress {HOST}:{self.port}\nHostKey {make_key(self.folder / 'host_key')}\n"
            f"PidFile none\nUsePAM {'yes' if AS_ROOT else 'no'}\nAllowUsers {self.user}\n"
            + relay.sshd_block(self.user, self.relay_socket, closes_unused=sshd_closes_unused())
        )
        command = [need("sshd"), "-D", "-e", "-f", str(config)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self._in_private_system(command) if AS_ROOT else command, stderr=log
            )
        wait_until(lambda: "Server listening" in self.log() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        return self

    def _in_private_system(self, command):
        unshare = [need("unshare"), "--mount", "--propagation", "private"]
        if subprocess.run([*unshare, "true"], capture_output=True).returncode:
            pytest.skip("root needs a mount namespace to run a throwaway sshd")
        account = pwd.getpwnam(RELAY_ACCOUNT)
        (self.folder / "passwd").write_text(
            "root:*:0:0::/:/bin/sh\nsshd:*:101:65534::/run/sshd:/bin/false\n"
            f"play:*:{account.pw_uid}:{account.pw_gid}::/:/bin/sh\n"
        )
        (self.folder / "pam.d").mkdir()
        (self.folder / "pam.d" / "sshd").write_text(PAM_RULES)
        needed = [sys.base_prefix, sys.prefix, Path(relay.__file__).parent]
        script = [
            "umask 022; mount -t tmpfs -o mode=755 none /run; mkdir /run/sshd",
            *_opening_the_way(needed),
            f"mount --bind {self.folder}/pam.d /etc/pam.d",
            f"mount --bind {self.folder}/passwd /etc/passwd",
            f"exec {shlex.join(command)}",
        ]
        return [*unshare, "sh", "-ec", "\n".join(script)]

    def log(self):
        return self._log.read_text()

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
