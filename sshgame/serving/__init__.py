"""A running server: the store, the computer players, the hall, the listeners and the signals."""

import os

import uvloop

from sshgame.logs import logging_as
from sshgame.serving.launch import Sources, prepare_launch
from sshgame.serving.process import raise_descriptor_limit
from sshgame.serving.service import run_service


def serve(sources: Sources) -> None:
    """Until told to stop. Raises SettingsError if it cannot start."""
    os.umask(0o077)
    raise_descriptor_limit()
    settings = sources.read()
    with logging_as(settings.log_format):
        launch = prepare_launch(sources, settings)
        try:
            uvloop.run(run_service(launch, launch.announce))
        finally:
            launch.sockets.close()
