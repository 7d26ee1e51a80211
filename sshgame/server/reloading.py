"""SIGHUP and `sshgame admin reload`: take the new settings and key list, whole or not at all."""

import asyncio
import logging
from contextlib import suppress
from operator import attrgetter

from msgspec.structs import replace

from sshgame.backend.backend import Backend
from sshgame.config import NEED_RESTART, Settings, SettingsError
from sshgame.config.schema import FIELDS
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.policy import AccessPolicy
from sshgame.server.launch import Launch

log = logging.getLogger(__name__)


class Reloader:
    def __init__(self, launch: Launch, backend: Backend, gateway: Gateway) -> None:
        self._launch = launch
        self._backend = backend
        self._gateway = gateway
        self._lock = asyncio.Lock()

    def request(self) -> None:
        """Reload in the background. A failure is only logged."""
        self._gateway.spawn(self._reload_quietly())

    async def reload(self) -> dict[str, list[str]]:
        """Reload every worker, and return what needs a restart. Raises SettingsError."""
        need_restart = await self._reload_here()
        self._launch.reload_other_workers()
        return {"need_restart": need_restart}

    async def check(self) -> list[str]:
        """Return the settings that are not in force. Raises SettingsError if a reload would."""
        wanted, _ = await asyncio.to_thread(self._read)
        started = {name: getattr(self._launch.requested_settings, name) for name in NEED_RESTART}
        in_force = replace(self._backend.settings, **started)
        return [name for name in FIELDS if attrgetter(name)(wanted) != attrgetter(name)(in_force)]

    def _read(self) -> tuple[Settings, AccessPolicy]:
        settings = self._launch.options.read_settings()
        return settings, AccessPolicy.of(settings)

    async def _reload_quietly(self) -> None:
        with suppress(SettingsError):
            await self._reload_here()

    async def _reload_here(self) -> list[str]:
        async with self._lock:
            try:
                wanted, policy = await asyncio.to_thread(self._read)
            except SettingsError as error:
                log.error("reload_refused", extra={"fields": {"cause": error}})
                raise
            backend, started_with = self._backend, self._launch.requested_settings
            kept = {name: getattr(backend.settings, name) for name in NEED_RESTART}
            backend.settings = replace(wanted, **kept)
            backend.end_bots_if_off()
            self._gateway.set_policy(policy)
            waiting = [n for n in NEED_RESTART if getattr(wanted, n) != getattr(started_with, n)]
            fields = {"need_restart": ",".join(waiting)} if waiting else {}
            log.info("reloaded", extra={"fields": fields})
            return waiting
