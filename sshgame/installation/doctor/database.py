"""Checks of the database, and that it can be backed up."""

import os
import time

from sshgame.config.last_backup import last_backup
from sshgame.durations import DAY, duration
from sshgame.installation.doctor.access import exists, in_state_folder
from sshgame.installation.doctor.findings import Finding, Findings, ok, problem, warning
from sshgame.installation.service import Service
from sshgame.installation.systemd_unit import Unit
from sshgame.store import CannotOpen
from sshgame.store.opening import check_postgres, require_postgres
from sshgame.store.sqlite.files import check_integrity, refuse_if_moved

BACKUP_SERVICE = "sshgame-backup.service"
OLDEST_GOOD_BACKUP = 2 * DAY


def check_database(service: Service, url: str) -> Findings:
    try:
        yield _postgres(service, url) if url else _sqlite(service)
    except CannotOpen as error:
        yield problem(str(error))


def _sqlite(service: Service) -> Finding:
    path = service.state.database
    with in_state_folder(service):
        refuse_if_moved(path)
        check_integrity(path)
        if not exists(path):
            if service.running:
                return problem(f"{path} is gone. Stop the server, and restore a backup.")
            return ok("The first start will make it.")
        if not os.access(path, os.W_OK, effective_ids=True):
            return problem(f"The server cannot write {path}. Give it to its user, with mode 600.")
    return ok(f"{path} is sound.")


def _postgres(service: Service, url: str) -> Finding:
    require_postgres(url)
    from sshgame.store.postgres.connection import ConnectionInfo
    from sshgame.store.postgres.store import check_privileges

    with service.acting():
        if service.unit and not service.unit.has_network and ConnectionInfo(url).uses_tcp:
            return problem(
                "The service has no network, and the database URL needs one. Use PostgreSQL's "
                "UNIX socket, or open the unit as docs/operating.md says under PostgreSQL."
            )
        check_postgres(url)
        check_privileges(url)
    return ok("PostgreSQL answers, and this release can use it.")


def check_last_backup(service: Service) -> Findings:
    last, key = last_backup(service.state), service.state.host_key
    daily = Unit.find(BACKUP_SERVICE) if service.unit else None
    if last.made_at is None:
        age = time.time() - key.stat().st_mtime if exists(key) else 0
        made = "No backup has been made."
    else:
        age = max(0, time.time() - last.made_at)
        made = f"The last good backup is {duration(age, units=1)} old."
    if last.failure:
        yield problem(f"The last backup failed. {last.failure} {made}")
    elif daily and daily.value("ActiveState") == "failed":
        yield problem(f"The daily backup failed. {made} See: journalctl -u {BACKUP_SERVICE}")
    elif age > OLDEST_GOOD_BACKUP or (service.running and not last.made_at and not daily):
        yield warning(f"{made} Run this every day: sshgame admin backup FOLDER")
    else:
        yield ok(made)


def check_pg_dump(service: Service, url: str) -> Findings:
    """Only PostgreSQL needs other programs. If it cannot be reached, `check_database` says so."""
    if not url:
        return
    try:
        require_postgres(url)
        from sshgame.store.postgres import backup, programs

        with service.acting():
            major = backup.server_version(url)
    except CannotOpen:
        return
    try:
        with service.acting():
            found = programs.of_version("pg_dump", major)
    except CannotOpen as error:
        yield warning(f"Backups will fail. {error}")
    else:
        yield ok(f"{found} is of the database server's version.")
