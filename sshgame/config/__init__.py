"""The operator's settings, and the folder in which a server keeps its state."""

from sshgame.config.loading import load_settings
from sshgame.config.schema import NEED_RESTART, Limits, Settings
from sshgame.errors import SettingsError
from sshgame.state_folder import StateFolder, socket_address, sync_folder

__all__ = [
    "NEED_RESTART",
    "Limits",
    "Settings",
    "SettingsError",
    "StateFolder",
    "load_settings",
    "socket_address",
    "sync_folder",
]
