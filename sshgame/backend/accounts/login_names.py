"""Where the machine's users can play, each one's login name is kept for them."""

import asyncio
import pwd
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from sshgame.backend.accounts.logins import Login
from sshgame.backend.accounts.names import name_key
from sshgame.config import Settings

LISTING_SECONDS = 60
_NO_SHELL = ("/nologin", "/false", "/sync")


@dataclass(frozen=True, slots=True)
class LoginNames:
    owners: Mapping[str, tuple[Login, ...]] = field(default_factory=dict)
    """By `name_key`."""

    def allow(self, name: str, fingerprints: Collection[str]) -> bool:
        """Return whether an account with these keys may take the name."""
        owners = self.owners.get(name_key(name), ())
        return not owners or any(owner.key.fingerprint in fingerprints for owner in owners)


async def find_login_names(settings: Settings, wanted: str) -> LoginNames:
    """Return the names that are kept. `wanted` is the one that someone is about to ask for."""
    if not settings.local_socket:
        return LoginNames()
    return await asyncio.to_thread(_look_up, wanted[:100].strip())


def _look_up(wanted: str) -> LoginNames:
    owners = dict(_listed(int(time.monotonic() // LISTING_SECONDS)))
    # A directory service often lists nobody, and answers only for one name.
    for spelling in {wanted, wanted.lower()}:
        try:
            _add(owners, pwd.getpwnam(spelling))
        except (KeyError, ValueError):
            continue
    return LoginNames(owners)


@lru_cache(maxsize=1)
def _listed(_period: int) -> Mapping[str, tuple[Login, ...]]:
    owners: dict[str, tuple[Login, ...]] = {}
    for entry in pwd.getpwall():
        _add(owners, entry)
    return owners


def _add(owners: dict[str, tuple[Login, ...]], entry: pwd.struct_passwd) -> None:
    if not entry.pw_shell.endswith(_NO_SHELL):
        key = name_key(entry.pw_name)
        owners[key] = (*owners.get(key, ()), Login(entry.pw_name, entry.pw_uid))
