"""On a private server, a browser gets in through an account that is admitted by another key."""

import asyncio
from contextlib import suppress

from sshgame.backend.accounts.browsers import Browsers
from sshgame.backend.accounts.logins import Login
from sshgame.backend.accounts.visitor import LOGIN_PREFIX, PublicKey
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.gateway.gateway import Gateway
from sshgame.unix.local import is_member

NEEDS_CODE = "This server is private. Connect with ssh, ask it for a link code, and type that here."
NOT_ADMITTED = "This server is private, and no longer admits your account."
NEEDS_TLS = "This server is private, so a browser can come in only by an https:// address."


async def is_admitted(gateway: Gateway, key: PublicKey) -> bool:
    """Raises Refusal if the store is away."""
    return await _admits_any(gateway, await gateway.backend.shared(Browsers).keys_beside(key))


async def link_browser(gateway: Gateway, key: PublicKey, code: str, address: str) -> None:
    """Raises Refusal."""
    browsers = gateway.backend.shared(Browsers)
    if not await _admits_any(gateway, await browsers.keys_behind_code(code, address)):
        raise Refusal(RefusalCode.FORBIDDEN, "The account that made this code is not admitted.")
    await browsers.link(key, code, address)


async def _admits_any(gateway: Gateway, keys: list[PublicKey]) -> bool:
    for key in keys:
        if key.is_browser or gateway.policy.objection(key):
            continue
        if not key.is_login or await _admits_login(gateway, key):
            return True
    return False


async def _admits_login(gateway: Gateway, key: PublicKey) -> bool:
    login = await asyncio.to_thread(Login.named, key.algorithm.removeprefix(LOGIN_PREFIX))
    if login is None or login.key != key:
        return False
    group = gateway.backend.settings.local_group
    return not group or await is_member(login.name, group)


async def keep_checking(gateway: Gateway) -> None:
    """End the sessions of browsers whose accounts have lost their place."""
    backend = gateway.backend
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(backend.settings.limits.keepalive_seconds):
                await gateway.policy_changed.wait()
        gateway.policy_changed.clear()
        for session in tuple(backend.sessions.values()):
            key = session.visitor.key
            if key and key.is_browser and not gateway.policy.guests:
                with suppress(Refusal):
                    if not await is_admitted(gateway, key):
                        session.end(NOT_ADMITTED)
