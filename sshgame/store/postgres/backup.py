"""Dumping and restoring with PostgreSQL's own programs."""

import os
import subprocess
from pathlib import Path

from psycopg.conninfo import make_conninfo

from sshgame.store.base import CannotOpen
from sshgame.store.postgres.connection import ConnectionInfo

_DRIVERS_OWN = ("autocommit", "prepare_threshold")


def dump(url: str, file: Path) -> None:
    """Write the whole database to the file. Raises CannotOpen."""
    _run(ConnectionInfo(url), "pg_dump", "--format=custom", f"--file={file}")


def restore(url: str, file: Path) -> None:
    """Load a dump into an empty database. Raises CannotOpen."""
    info = ConnectionInfo(url)
    with info.connect() as connection:
        if connection.execute("SELECT 1 WHERE to_regclass('migrations') IS NOT NULL").fetchone():
            raise CannotOpen(
                "That PostgreSQL database is in use. Make an empty one with createdb, "
                "and restore into that."
            )
    _run(info, "pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(file))


def _run(info: ConnectionInfo, program: str, *flags: str) -> None:
    arguments = {k: v for k, v in info.arguments.items() if k not in _DRIVERS_OWN}
    # Every user of the machine can read a command line.
    password = arguments.pop("password", None)
    if "sslpassword" in arguments:
        raise CannotOpen(
            f"{program} would show sslpassword to other users. "
            "Move it to ~/.pg_service.conf, and put service=NAME in the URL."
        )
    environment = dict(os.environ)
    if password:
        environment["PGPASSWORD"] = password
    try:
        ran = subprocess.run(
            [program, "--no-password", f"--dbname={make_conninfo(**arguments)}", *flags],
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except OSError as error:
        raise CannotOpen(
            f"Cannot run {program}: {error.strerror}. Install PostgreSQL's client programs."
        ) from None
    if ran.returncode:
        cause = info.explain(Exception(ran.stderr or f"{program} failed"))
        raise CannotOpen(f"{cause}.")
