"""Checks of the ports, and that there are descriptors enough for the connections."""

import math
import resource
from pathlib import Path

from sshgame.config import Settings
from sshgame.gateway.limiter import RESERVED_DESCRIPTORS
from sshgame.gateway.listening import listen
from sshgame.installation.doctor.findings import Findings, ok, problem, warning
from sshgame.installation.service import Service
from sshgame.installation.systemd_unit import Unit
from sshgame.server.launch import is_place, require_as_set

PLAYERS_SOCKETS = ("sshgame.socket", "sshgame-relay.socket")
METRICS_SOCKET = "sshgame-metrics.socket"
LOCAL_SOCKET = "sshgame-play.socket"


def _is_listening(service: Service, name: str) -> bool:
    return service.unit is not None and Unit.is_up(name)


def _check_socket_units(service: Service) -> Findings:
    for name in (*PLAYERS_SOCKETS, LOCAL_SOCKET, "sshgame-web.socket"):
        unit = Unit.find(name) if service.unit else None
        if unit is not None and unit.value("ActiveState") == "failed":
            yield problem(f"{name} has failed. Its port may be in use: systemctl status {name}")


def places_held(service: Service, name: str) -> list[tuple[str, int]]:
    unit = Unit.find(name) if service.unit else None
    return unit.ports if unit and unit.is_active else []


def check_ports(service: Service, settings: Settings) -> Findings:
    yield from _check_socket_units(service)
    require_as_set(settings, places_held(service, "sshgame.socket"))
    for host, port in places_held(service, METRICS_SOCKET):
        if settings.metrics_port and not is_place(
            settings.metrics_host, settings.metrics_port, host, port
        ):
            yield warning(
                f"Metrics are served on port {port} of {host}, and not where the settings say. "
                f"Save the output of `sshgame template metrics-socket` as {METRICS_SOCKET}."
            )
    has_network = service.unit is None or service.unit.has_network
    needs_metrics_port = settings.metrics_port and not _is_listening(service, METRICS_SOCKET)
    if needs_metrics_port and not has_network:
        yield warning(f"The service has no network to serve metrics on. Enable {METRICS_SOCKET}.")
    if service.silence:
        yield problem(service.silence)
        return
    if running := service.running:
        where = f"on port {running['port']}" if running["port"] else "for local users only"
        yield ok(f"The server is running, {where}.")
        if settings.local_socket and not Path(settings.local_socket).is_socket():
            yield problem(
                f"Nothing listens for sshgame play at {settings.local_socket}. "
                f"Restart the server; under systemd, enable {LOCAL_SOCKET} first."
            )
        if settings.relay_socket and not Path(settings.relay_socket).is_socket():
            yield problem(
                f"Nothing listens for the relay at {settings.relay_socket}. "
                "Restart the server; under systemd, enable sshgame-relay.socket first."
            )
        return
    places = []
    if held := [name for name in PLAYERS_SOCKETS if _is_listening(service, name)]:
        yield ok(f"No server is running here, and {held[0]} will start it.")
    elif has_network:
        places.append((settings.host, settings.port))
    else:
        yield warning(
            "No server is running here, and no socket waits. Run: systemctl start sshgame"
        )
    if needs_metrics_port and has_network:
        places.append((settings.metrics_host, settings.metrics_port))
    for host, port in places:
        with service.acting():
            listeners = listen(host, port)
        for listener in listeners:
            listener.close()
        yield ok(f"No server is running here, and port {port} is free.")


def _descriptor_limit(service: Service) -> int:
    if service.running:
        return int(service.running["descriptors"])
    # A server raises its own limit as far as it may.
    if service.unit:
        hard_limit = service.unit.value("LimitNOFILE")
        return int(hard_limit) if hard_limit.isdecimal() else resource.RLIM_INFINITY
    return resource.getrlimit(resource.RLIMIT_NOFILE)[1]


def check_descriptors(service: Service, settings: Settings) -> Findings:
    limit = _descriptor_limit(service)
    connections = settings.limits.connections
    needed = math.ceil(connections * 8 / 7) + RESERVED_DESCRIPTORS
    if limit == resource.RLIM_INFINITY or limit >= needed:
        yield ok(f"There are enough for {connections} connections.")
    else:
        yield warning(
            f"The limit is {limit}, and {connections} connections need {needed}. Raise it with "
            "LimitNOFILE= in the unit or ulimit -Hn, or lower limits.connections."
        )
