"""Checks of the ports, and that there are descriptors enough for the connections."""

import math
import resource
from pathlib import Path
from typing import Any

from sshgame.config import Settings
from sshgame.server.doctor.findings import Findings, ok, problem, warning
from sshgame.ssh.limiter import RESERVED_DESCRIPTORS
from sshgame.ssh.network.listening import listen

ServerStatus = dict[str, Any] | None
"""What the server says of itself, if one is running."""


def check_ports(settings: Settings, running: ServerStatus) -> Findings:
    if running:
        yield ok(f"The server is running, on port {running['port']}.")
        if settings.relay_socket and not Path(settings.relay_socket).is_socket():
            yield problem(
                f"Nothing listens for the relay at {settings.relay_socket}. "
                "Restart the server; under systemd, enable sshgame-relay.socket first."
            )
        return
    places = [(settings.host, settings.port)]
    if settings.metrics_port:
        places.append((settings.metrics_host, settings.metrics_port))
    for host, port in places:
        for listener in listen(host, port):
            listener.close()
        yield ok(f"No server is running here, and port {port} is free.")


def check_descriptors(settings: Settings, running: ServerStatus) -> Findings:
    # A server raises its own limit as far as it may.
    limit = running["descriptors"] if running else resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    connections = settings.limits.connections
    needed = math.ceil(connections * 8 / 7) + RESERVED_DESCRIPTORS
    if limit == resource.RLIM_INFINITY or limit >= needed:
        yield ok(f"There are enough for {connections} connections.")
    else:
        yield warning(
            f"The limit is {limit}, and {connections} connections need {needed}. Raise it with "
            "LimitNOFILE= in the unit or ulimit -Hn, or lower limits.connections."
        )
