"""Which checks apply to an installation, and in what order."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sshgame.admin.control.client import SYSTEM_STATE, AdminError, ask
from sshgame.admin.installation.system_files import RELAY_SOCKET, Installation
from sshgame.backend import check_games_and_clocks
from sshgame.config import SettingsError, StateFolder, load_settings
from sshgame.server.doctor.files import check_database, check_folder, check_host_key, check_key_list
from sshgame.server.doctor.findings import Finding, problem
from sshgame.server.doctor.network import check_descriptors, check_ports
from sshgame.server.doctor.settings import check_settings
from sshgame.server.doctor.sshd import check_sshd


def examine(
    state: StateFolder, config: Path | None, sshd_config: Path | None
) -> Iterator[tuple[str, Finding]]:
    """Yield each finding, with the name of its check."""
    checks = {"permissions": check_folder(state), "host key": check_host_key(state)}
    try:
        settings = check_games_and_clocks(load_settings(config))
    except SettingsError as error:
        yield "settings", problem(f"{error} Then run this again, for the other checks.")
    else:
        running = None
        with suppress(AdminError):
            running = ask(state, "about")
        database = running["database"] if running else settings.database
        checks = {"settings": check_settings(state, config, settings), **checks}
        checks["database"] = check_database(state, database)
        checks["port"] = check_ports(settings, running)
        checks["descriptors"] = check_descriptors(settings, running)
        if settings.authorized_keys:
            checks["key list"] = check_key_list(Path(settings.authorized_keys))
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
