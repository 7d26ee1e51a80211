"""SIGHUP: take the new settings and key list, whole or not at all."""

import asyncio
import logging

from msgspec.structs import replace

from sshgame.backend import Backend
from sshgame.config import NEED_RESTART, Settings, SettingsError
from sshgame.server.launch import Launch
from sshgame.ssh.keys.policy import AccessPolicy
from sshgame.ssh.server import SshServer

log = logging.getLogger(__name__)


class Reloader:
    def __init__(self, launch: Launch, backend: Backend, server: SshServer) -> None:
        self._launch = launch
        self._backend = backend
        self._server = server
        self._lock = asyncio.Lock()

    def request(self) -> None:
        self._server.spawn(self._reload())

    def _read(self) -> tuple[Settings, AccessPolicy]:
        settings = self._launch.options.read_settings()
        return settings, AccessPolicy.of(settings)

    async def _reload(self) -> None:
        async with self._lock:
            try:
                wanted, policy = await asyncio.to_thread(self._read)
            except SettingsError as error:
                log.error("reload_refused", extra={"fields": {"cause": error}})
                return
            backend, started_with = self._backend, self._launch.requested_settings
            kept = {name: getattr(backend.settings, name) for name in NEED_RESTART}
            backend.settings = replace(wanted, **kept)
            self._server.set_policy(policy)
            waiting = [n for n in NEED_RESTART if getattr(wanted, n) != getattr(started_with, n)]
            fields = {"need_restart": ",".join(waiting)} if waiting else {}
            log.info("reloaded", extra={"fields": fields})
