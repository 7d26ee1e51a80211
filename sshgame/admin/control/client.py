"""The operator's end of the admin socket."""

import json
import socket
from pathlib import Path
from typing import Any

from sshgame.config import StateFolder, socket_address

ANSWER_SECONDS = 60
SYSTEM_STATE = Path("/var/lib/sshgame")
"""Where the systemd units keep it."""


class AdminError(Exception):
    """Its text is one line for the operator, with the cause and the cure."""


class NotRunning(AdminError):
    def __init__(self, state: StateFolder) -> None:
        installed = state.root != SYSTEM_STATE and SYSTEM_STATE.exists()
        super().__init__(
            f"No server is running with the state folder {state.root}. "
            f"Start it, or name its folder: --state-dir {SYSTEM_STATE if installed else 'FOLDER'}"
        )


def ask(state: StateFolder, command: str, **arguments: object) -> Any:
    """Return the server's answer. Raises AdminError, or NotRunning if there is no server."""
    try:
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(ANSWER_SECONDS)
            with socket_address(state.admin_socket) as address:
                server.connect(address)
            server.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
            with server.makefile("rb") as lines:
                answer = json.loads(lines.readline())
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        raise NotRunning(state) from None
    except PermissionError:
        raise AdminError(
            f"You may not open {state.admin_socket}. Run this as the server's user, or with sudo."
        ) from None
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, OSError) else "it hung up"
        raise AdminError(f"The server did not answer: {cause}. See its log.") from None
    if "error" in answer:
        raise AdminError(answer["error"])
    return answer["result"]
