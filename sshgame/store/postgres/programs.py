"""Finding and running PostgreSQL's own programs, in the version that a server needs."""

import os
import re
import subprocess
from pathlib import Path
from typing import IO

from psycopg.conninfo import make_conninfo

from sshgame.store.base import CannotOpen
from sshgame.store.postgres.connection import ConnectionInfo

VERSIONED_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/opt/postgresql@*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
)
"""Where packages keep several versions side by side."""

_DRIVERS_OWN = ("autocommit", "prepare_threshold")

File = IO[bytes] | int


def installed(name: str) -> dict[int, Path]:
    """Return the program's path in each major version that is installed."""
    folders = [Path(folder) for folder in os.get_exec_path()]
    folders += [folder for pattern in VERSIONED_FOLDERS for folder in Path("/").glob(pattern)]
    found: dict[int, Path] = {}
    for folder in folders:
        try:
            said = _start([folder / name, "--version"], stdout=subprocess.PIPE).stdout
        except OSError:
            continue
        if version := re.search(rb"\(PostgreSQL\) (\d+)", said):
            # The last wins, since PATH may hold a wrapper that chooses a version by itself.
            found[int(version[1])] = folder / name
    return found


def of_version(name: str, major: int) -> Path:
    """Return the program's path. Raises CannotOpen if that major version is not installed."""
    found = installed(name)
    if major not in found:
        others = f"Only {', '.join(map(str, sorted(found)))} is" if found else "None is"
        raise CannotOpen(
            f"The database server is PostgreSQL {major}, and needs {name} {major}. {others} "
            f"installed. Install it (Debian: postgresql-client-{major}), or put it in PATH."
        )
    return found[major]


def run_offline(
    program: Path, *flags: str, stdin: File, stdout: File = subprocess.DEVNULL
) -> str | None:
    """Run it with no database. Return its complaint, or None if it succeeded."""
    ran = _start([program, *flags], stdin=stdin, stdout=stdout)
    return _complaint(ran) if ran.returncode else None


def run(
    info: ConnectionInfo,
    program: Path,
    *flags: str,
    stdin: File = subprocess.DEVNULL,
    stdout: File = subprocess.DEVNULL,
) -> None:
    """Run it on the database. Raises CannotOpen."""
    arguments = {k: v for k, v in info.arguments.items() if k not in _DRIVERS_OWN}
    # Every user of the machine can read a command line.
    password = arguments.pop("password", None)
    if "sslpassword" in arguments:
        raise CannotOpen(
            f"{program.name} would show sslpassword to other users. "
            "Move it to ~/.pg_service.conf, and put service=NAME in the URL."
        )
    command: list[Path | str] = [
        program,
        "--no-password",
        f"--dbname={make_conninfo(**arguments)}",
        *flags,
    ]
    ran = _start(command, stdin=stdin, stdout=stdout, password=password)
    if ran.returncode:
        raise CannotOpen(f"{info.explain(Exception(_complaint(ran)))}.")


def _start(
    command: list[Path | str],
    *,
    stdin: File = subprocess.DEVNULL,
    stdout: File,
    password: str | None = None,
) -> "subprocess.CompletedProcess[bytes]":
    environment = dict(os.environ)
    if password:
        environment["PGPASSWORD"] = password
    # Where root is acting as another user, the program is to be that user altogether.
    # Otherwise no change is asked for, since a unit's sandbox forbids even one to the same user.
    acting = os.geteuid() != os.getuid()
    return subprocess.run(
        command,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=environment,
        user=os.geteuid() if acting else None,
        group=os.getegid() if acting else None,
    )


def _complaint(ran: "subprocess.CompletedProcess[bytes]") -> str:
    lines = ran.stderr.decode(errors="replace").splitlines()
    errors = [line for line in lines if "error" in line.lower()]
    return next(iter(errors or lines), f"{ran.args[0]} failed")
