"""A running server: the store, the computer players, the backend, the listeners and the signals."""

import asyncio
import os
import socket

import uvloop

from sshgame.gateway.listening import passed_sockets
from sshgame.logs import logging_as
from sshgame.server.launch import ServeOptions, prepare_launch, require_as_set, require_web_as_set
from sshgame.server.lifecycle import run_server
from sshgame.server.supervisor import Supervisor, require_shared_store
from sshgame.server.tuning import raise_descriptor_limit


def serve(options: ServeOptions) -> None:
    """Until told to stop. Raises SettingsError if it cannot start."""
    os.umask(0o077)
    raise_descriptor_limit()
    settings = options.read_settings()
    require_shared_store(settings)
    with logging_as(settings.log_format):
        passed = passed_sockets()
        ports = [
            each
            for name, each in passed
            if name not in ("metrics", "web") and each.family != socket.AF_UNIX
        ]
        require_as_set(settings, [each.getsockname()[:2] for each in ports])
        require_web_as_set(
            settings, [each.getsockname()[:2] for name, each in passed if name == "web"]
        )
        launch = prepare_launch(options, settings, passed)
        try:
            if settings.workers > 1:
                asyncio.run(Supervisor(launch).run())
            else:
                uvloop.run(run_server(launch, launch.announce))
        finally:
            launch.sockets.close()
