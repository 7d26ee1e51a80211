"""Checks of the settings and their file."""

import shlex
import stat
from contextlib import nullcontext
from pathlib import Path

from sshgame import __version__
from sshgame.backend.competition.recurring import check_recurring
from sshgame.backend.lobby.offered_games import check_games_and_clocks
from sshgame.config import Settings, load_settings
from sshgame.installation.admin_client import AdminError, ask
from sshgame.installation.doctor.access import reading
from sshgame.installation.doctor.findings import Findings, ok, problem, warning
from sshgame.installation.service import Service
from sshgame.web import require_extra
from sshgame.words import listed


def read_as_service(service: Service) -> Settings:
    """Return the settings that the next start will have. Raises SettingsError."""
    config, variables = service.config, service.variables()
    with reading(service, config) if config else nullcontext():
        settings = load_settings(config, environ=variables)
    return check_recurring(check_games_and_clocks(settings))


def check_reload(service: Service) -> Findings:
    """A running server reads its own files, from inside its real sandbox."""
    if not service.running:
        return
    try:
        changed = ask(service.state, "check_reload")
    except AdminError as error:
        yield problem(f"The running server could neither reload nor start again. {error}")
        return
    if (version := service.running["version"]) != __version__:
        yield warning(f"The running server is {version}, and this is {__version__}. Restart it.")
    elif changed:
        yield warning(
            f"The server has yet to take the new {listed(changed)}. Run: sshgame admin reload"
        )
    else:
        yield ok("The running server has these settings, and can read them again.")


def check_settings(config: Path | None, settings: Settings, database: str) -> Findings:
    faults = list(_check_file(config)) if config else []
    if settings.workers > 1 and not database:
        faults.append(problem("Several workers need PostgreSQL. Set database, or workers = 1."))
    if settings.authorized_keys and settings.local_socket and not settings.local_group:
        faults.append(
            warning("With a key list, sshgame play admits nobody. Set local_group to admit some.")
        )
    if settings.metrics_port:
        require_extra("metrics")
    yield from faults or [ok(f"{config} is valid." if config else "No file: the defaults apply.")]


def _check_file(path: Path) -> Findings:
    url = load_settings(path, environ={}).database
    mode, quoted = path.stat().st_mode, shlex.quote(str(path))
    credentials = url.partition("://")[2].rpartition("@")[0]
    secret = ":" in credentials or "password=" in url
    if mode & stat.S_IWOTH:
        yield problem(f"Anyone can change {path}. Run: chmod o-w {quoted}")
    elif secret and mode & stat.S_IROTH:
        yield warning(
            f"Anyone can read the database's password in {path}. "
            f"Give it the server's group, then run: chmod 640 {quoted}"
        )
