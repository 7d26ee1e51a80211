"""Checks of the settings and their file."""

import shlex
import stat
from pathlib import Path

from sshgame.admin.control.client import SYSTEM_STATE
from sshgame.admin.installation.system_files import SYSTEM_CONFIG
from sshgame.admin.monitoring.http import require_prometheus_client
from sshgame.config import Settings, StateFolder
from sshgame.server.doctor.findings import Findings, ok, problem, warning


def check_settings(state: StateFolder, config: Path | None, settings: Settings) -> Findings:
    faults = list(_check_file(config, settings)) if config else []
    if settings.workers > 1 and not settings.database:
        faults.append(problem("Several workers need PostgreSQL. Set database, or workers = 1."))
    if config is None and state.root == SYSTEM_STATE and SYSTEM_CONFIG.exists():
        faults.append(warning(f"{SYSTEM_CONFIG} was not read. To check it, give it with --config."))
    if settings.metrics_port:
        require_prometheus_client()
    yield from faults or [ok(f"{config} is valid." if config else "No file: the defaults apply.")]


def _check_file(path: Path, settings: Settings) -> Findings:
    mode, quoted = path.stat().st_mode, shlex.quote(str(path))
    credentials = settings.database.partition("://")[2].rpartition("@")[0]
    secret = ":" in credentials or "password=" in settings.database
    if mode & stat.S_IWOTH:
        yield problem(f"Anyone can change {path}. Run: chmod o-w {quoted}")
    elif secret and mode & stat.S_IROTH and b"postgres" in path.read_bytes().replace(b"\0", b""):
        yield warning(
            f"Anyone can read the database's password in {path}. "
            f"Give it the server's group, then run: chmod 640 {quoted}"
        )
