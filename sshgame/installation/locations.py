"""Where a system's installation keeps its files, and which server a command means."""

import os
import sys
from pathlib import Path

from sshgame.errors import SettingsError
from sshgame.installation.systemd_unit import SERVICE, Unit
from sshgame.state_folder import STATE_VARIABLE, StateFolder

SYSTEM_STATE = Path("/var/lib/sshgame")
"""Where the systemd units keep it."""
SYSTEM_CONFIG = Path("/etc/sshgame.toml")
PACKAGE_PREFIX = "/usr/lib/sshgame"


def choose_state(flag: Path | None) -> StateFolder:
    """Return the folder of the server that an operator's command means. Raises SettingsError."""
    own = StateFolder.find(flag)
    named = flag or os.environ.get("STATE_DIRECTORY") or os.environ.get(STATE_VARIABLE, "").strip()
    if named or not _system_has_a_server():
        return own
    has_own = os.path.exists(own.host_key)  # noqa: PTH110 - Path's raises for a closed folder
    if has_own and os.geteuid() != 0:
        return own
    if has_own or os.path.exists(own.root / "pyproject.toml"):  # noqa: PTH110
        raise SettingsError(
            f"Which server do you mean? Add --state-dir {SYSTEM_STATE} for the system's, "
            f"or --state-dir {own.root} for your own."
        )
    return StateFolder(SYSTEM_STATE)


def _system_has_a_server() -> bool:
    """Its folder and its settings may both have been lost, which is when a restore is needed."""
    marks = (SYSTEM_STATE, SYSTEM_CONFIG)
    return sys.prefix == PACKAGE_PREFIX or any(map(Path.exists, marks)) or bool(Unit.find(SERVICE))
