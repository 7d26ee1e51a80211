"""Which checks apply to an installation, and in what order."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from sshgame.config import SettingsError
from sshgame.installation.doctor.database import check_database, check_last_backup, check_pg_dump
from sshgame.installation.doctor.files import check_folder, check_host_key, check_key_list
from sshgame.installation.doctor.findings import Finding, problem
from sshgame.installation.doctor.login import check_login
from sshgame.installation.doctor.machine import check_python, check_user_directory
from sshgame.installation.doctor.network import check_descriptors, check_ports
from sshgame.installation.doctor.settings import check_reload, check_settings, read_as_service
from sshgame.installation.doctor.sshd.checks import check_sshd
from sshgame.installation.doctor.web import check_web
from sshgame.installation.service import Service
from sshgame.installation.system_files import RELAY_UNIT, Installation
from sshgame.installation.systemd_unit import Unit


def examine(service: Service, sshd_config: Path | None) -> Iterator[tuple[str, Finding]]:
    """Yield each finding, with the name of its check."""
    state = service.state
    checks = {"permissions": check_folder(service), "host key": check_host_key(service)}
    try:
        settings = read_as_service(service)
    except SettingsError as error:
        yield "settings", problem(f"{error} Then run this again, for the other checks.")
    else:
        database = service.running["database"] if service.running else settings.database
        checks = {"settings": check_settings(service.config, settings, database), **checks}
        checks["reload"] = check_reload(service)
        checks["database"] = check_database(service, database)
        checks["backups"] = chain(check_last_backup(service), check_pg_dump(service, database))
        checks["port"] = check_ports(service, settings)
        checks["web"] = check_web(service, settings)
        checks["descriptors"] = check_descriptors(service, settings)
        if settings.local_socket:
            checks["users"] = check_user_directory(service)
        if settings.authorized_keys:
            checks["key list"] = check_key_list(service, Path(settings.authorized_keys))
        if settings.relay_socket or sshd_config or (service.unit and Unit.is_up(RELAY_UNIT)):
            checks["sshd"] = check_sshd(Installation(settings=settings), state, sshd_config)
    checks["python"] = check_python()
    checks["login"] = check_login(service)
    for name, findings in checks.items():
        try:
            yield from ((name, finding) for finding in findings)
        except SettingsError as error:
            yield name, problem(str(error))
        except OSError as error:
            cure = "Run this as the server's user, or with sudo."
            yield name, problem(f"Cannot look at {error.filename}: {error.strerror}. {cure}")
