"""Checking an installation by the same code that a start runs, without starting."""

import math
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sshgame.admin import checkup
from sshgame.admin.checkup import Finding, Findings, ok, problem, warning
from sshgame.admin.client import SYSTEM_STATE, AdminError, ask
from sshgame.admin.monitor import require_library
from sshgame.admin.sshd_checkup import check_sshd
from sshgame.admin.system_files import RELAY_SOCKET, SYSTEM_CONFIG, Installation
from sshgame.backend import check_games_and_clocks
from sshgame.config import Settings, SettingsError, StateFolder, load_settings
from sshgame.ssh.gate import RESERVED_DESCRIPTORS
from sshgame.ssh.hostkey import read_host_key
from sshgame.ssh.keys import read_key_list
from sshgame.ssh.listening import listen

Running = dict[str, Any] | None
"""What the server says of itself, if one is running."""


def examine(
    state: StateFolder, config: Path | None, sshd_config: Path | None
) -> Iterator[tuple[str, Finding]]:
    checks = {"permissions": checkup.check_folder(state), "host key": _check_host_key(state)}
    try:
        settings = check_games_and_clocks(load_settings(config))
    except SettingsError as error:
        yield "settings", problem(f"{error} Then run this again, for the other checks.")
    else:
        running = None
        with suppress(AdminError):
            running = ask(state, "about")
        database = running["database"] if running else settings.database
        checks = {"settings": _check_settings(state, config, settings), **checks}
        checks["database"] = checkup.check_database(state, database)
        checks["port"] = _check_ports(settings, running)
        checks["descriptors"] = _check_descriptors(settings, running)
        if settings.authorized_keys:
            checks["key list"] = _check_key_list(Path(settings.authorized_keys))
        if (
            settings.relay_socket
            or sshd_config
            or (state.root == SYSTEM_STATE and Path(RELAY_SOCKET).exists())
        ):
            checks["sshd"] = check_sshd(Installation(settings=settings), state, sshd_config)
    for name, findings in checks.items():
        try:
            yield from ((name, finding) for finding in findings)
        except SettingsError as error:
            yield name, problem(str(error))
        except OSError as error:
            cure = "Run this as the server's user, or with sudo."
            yield name, problem(f"Cannot look at {error.filename}: {error.strerror}. {cure}")


def _check_settings(state: StateFolder, config: Path | None, settings: Settings) -> Findings:
    faults = list(checkup.check_settings_file(config, settings)) if config else []
    if settings.workers > 1 and not settings.database:
        faults.append(problem("Several workers need PostgreSQL. Set database, or workers = 1."))
    if config is None and state.root == SYSTEM_STATE and SYSTEM_CONFIG.exists():
        faults.append(warning(f"{SYSTEM_CONFIG} was not read. To check it, give it with --config."))
    if settings.metrics_port:
        require_library()
    yield from faults or [ok(f"{config} is valid." if config else "No file: the defaults apply.")]


def _check_host_key(state: StateFolder) -> Findings:
    if state.host_key.exists() or state.host_key.is_symlink():
        yield ok(read_host_key(state.host_key).get_fingerprint())
    elif state.database.exists():
        yield warning(
            "It is missing, and players' ssh will warn about a new one. Restore it from a backup."
        )
    else:
        yield ok("The first start will make it.")


def _check_key_list(path: Path) -> Findings:
    listed, faults = read_key_list(path)
    for line, fault in faults.items():
        yield warning(f"Line {line} of {path} is ignored: {fault}. Mend it or remove it.")
    if listed:
        yield ok(f"Keys that may enter: {len(listed)}.")
    else:
        yield problem(f"{path} lets nobody in. Add a public key, or unset authorized_keys.")


def _check_ports(settings: Settings, running: Running) -> Findings:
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


def _check_descriptors(settings: Settings, running: Running) -> Findings:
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
