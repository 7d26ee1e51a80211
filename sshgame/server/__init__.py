"""A running server: the store, the computer players, the hall, the listeners and the signals."""

import asyncio
import os

import uvloop

from sshgame.logs import logging_as
from sshgame.server.launch import Sources, prepare_launch
from sshgame.server.process import raise_descriptor_limit
from sshgame.server.service import run_service
from sshgame.server.workers import Supervisor, require_shared_store
from sshgame.ssh.listening import passed_sockets


def serve(sources: Sources) -> None:
    """Until told to stop. Raises SettingsError if it cannot start."""
    os.umask(0o077)
    raise_descriptor_limit()
    settings = sources.read()
    require_shared_store(settings)
    with logging_as(settings.log_format):
        launch = prepare_launch(sources, settings, passed_sockets())
        try:
            if settings.workers > 1:
                asyncio.run(Supervisor(launch).run())
            else:
                uvloop.run(run_service(launch, launch.announce))
        finally:
            launch.sockets.close()
