"""The users of this machine, who play as themselves through `sshgame play`.

A login opens its account as an SSH key does, so linking, bans and recovery need nothing more.
Each user's login name is kept for them.
"""

import asyncio
import base64
import hashlib
import json
import math
import pwd
import socket
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.visitor import LOGIN_PREFIX, PublicKey
from sshgame.backend.core.context import Context

MACHINE_ID = Path("/etc/machine-id")
LISTING_SECONDS = 60
_NO_SHELL = ("/nologin", "/false", "/sync")
_LIST_USERS = (
    "import json, pwd; "
    "print(json.dumps([(each.pw_name, each.pw_uid, each.pw_shell) for each in pwd.getpwall()]))"
)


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


@dataclass(frozen=True, slots=True)
class LoginNames:
    owners: Mapping[str, tuple[Login, ...]] = field(default_factory=dict)
    """By `name_key`."""

    def allow(self, name: str, fingerprints: Collection[str]) -> bool:
        """Return whether an account with these keys may take the name."""
        owners = self.owners.get(name_key(name), ())
        return not owners or any(owner.key.fingerprint in fingerprints for owner in owners)


async def find_login_names(context: Context, wanted: str) -> LoginNames:
    """Return the names that are kept. `wanted` is the one that someone is about to ask for."""
    if not context.settings.local_socket:
        return LoginNames()
    owners = dict(await context.shared(_Directory).listed())
    wanted = wanted[:100].strip()
    # A directory service often lists nobody, and answers only for one name.
    for spelling in {wanted, wanted.lower()}:
        with suppress(KeyError, ValueError):
            entry = await asyncio.to_thread(pwd.getpwnam, spelling)
            _add(owners, entry.pw_name, entry.pw_uid, entry.pw_shell)
    return LoginNames(owners)


class _Directory:
    """Lists the machine's users in another process, since `getpwall` holds the GIL throughout."""

    def __init__(self, context: Context) -> None:
        self._system_clock = context.system_clock
        self._lock = asyncio.Lock()
        self._owners: dict[str, tuple[Login, ...]] = {}
        self._listed_at = -math.inf

    async def listed(self) -> Mapping[str, tuple[Login, ...]]:
        async with self._lock:
            if self._system_clock.monotonic() - self._listed_at >= LISTING_SECONDS:
                # If the listing fails, the last one stands.
                with suppress(OSError, ValueError):
                    self._owners = await self._list()
                self._listed_at = self._system_clock.monotonic()
        return self._owners

    async def _list(self) -> dict[str, tuple[Login, ...]]:
        lister = await asyncio.create_subprocess_exec(
            sys.executable, "-I", "-S", "-c", _LIST_USERS, stdout=asyncio.subprocess.PIPE
        )
        printed, _ = await lister.communicate()
        owners: dict[str, tuple[Login, ...]] = {}
        for name, uid, shell in json.loads(printed):
            _add(owners, name, uid, shell)
        return owners


def _add(owners: dict[str, tuple[Login, ...]], name: str, uid: int, shell: str) -> None:
    if not shell.endswith(_NO_SHELL):
        key = name_key(name)
        owners[key] = (*owners.get(key, ()), Login(name, uid))
