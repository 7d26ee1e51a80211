"""The users of this machine, who play as themselves through `sshgame play`.

A login opens its account as an SSH key does, so linking, bans and recovery need nothing more.
"""

import base64
import hashlib
import pwd
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sshgame.backend.accounts.visitor import LOGIN_PREFIX, PublicKey

MACHINE_ID = Path("/etc/machine-id")


class Login(NamedTuple):
    name: str
    uid: int

    @classmethod
    def named(cls, name: str) -> "Login | None":
        """Return None if the machine has no such user. It may wait for a directory service."""
        try:
            return cls(name, pwd.getpwnam(name).pw_uid)
        except (KeyError, ValueError):
            return None

    @property
    def address(self) -> str:
        """What stands for a network address in the log and in the operator's lists."""
        return LOGIN_PREFIX + self.name

    @property
    def key(self) -> PublicKey:
        """A uid may be given out again, and is someone else's on another machine."""
        # No SSH key is encoded as text, so none can have this fingerprint.
        identity = f"login\n{machine_identity()}\n{self.uid}\n{self.name}"
        digest = hashlib.sha256(identity.encode(errors="surrogateescape")).digest()
        return PublicKey(f"SHA256:{base64.b64encode(digest).decode().rstrip('=')}", self.address)


@cache
def machine_identity() -> str:
    with suppress(OSError, ValueError):
        if machine_id := MACHINE_ID.read_text().strip():
            return machine_id
    return socket.gethostname()
