"""Dumping and restoring. What a newer pg_dump writes, an older server cannot load.

Files are passed open and unbuffered, because the programs' user may be unable to open them.
"""

import fcntl
import os
from typing import IO

from sshgame.store.base import CannotOpen
from sshgame.store.postgres import programs
from sshgame.store.postgres.connection import ConnectionInfo

_WITHOUT_OWNERS = ("--no-owner", "--no-acl")
_UNKNOWN_BEFORE_17 = b"SET transaction_timeout = 0;\n"
_HEADER_BYTES = 4096


def server_version(url: str) -> int:
    """Return the major version. Raises CannotOpen."""
    major, _ = _describe(ConnectionInfo(url))
    return major


def dump(url: str, file: IO[bytes]) -> None:
    """Write the whole database to the file, and read it all back. Raises CannotOpen."""
    info = ConnectionInfo(url)
    major, in_use = _describe(info)
    if not in_use:
        raise CannotOpen("No server has used that PostgreSQL database. Check the database URL.")
    pg_restore = programs.of_version("pg_restore", major)
    programs.run(info, programs.of_version("pg_dump", major), "--format=custom", stdout=file)
    if complaint := programs.run_offline(pg_restore, "--file=-", stdin=_rewound(file)):
        raise CannotOpen(f"The dump cannot be read back, so nothing was saved: {complaint}")


def restore(url: str, file: IO[bytes], scratch: IO[bytes]) -> None:
    """Load a dump into an empty database, whole or not at all. Raises CannotOpen."""
    info = ConnectionInfo(url)
    major, in_use = _describe(info)
    if in_use:
        raise CannotOpen(
            "That PostgreSQL database is in use. Make an empty one with createdb, "
            "and restore into that."
        )
    pg_restore = programs.of_version("pg_restore", major)
    if programs.run_offline(pg_restore, "--list", stdin=_rewound(file)):
        _restore_newer_format(info, file, scratch)
    else:
        programs.run(
            info, pg_restore, "--single-transaction", *_WITHOUT_OWNERS, stdin=_rewound(file)
        )


def _restore_newer_format(info: ConnectionInfo, file: IO[bytes], script: IO[bytes]) -> None:
    """The first release dumped with any pg_dump. Only as new a pg_restore can read that."""
    found = programs.installed("pg_restore")
    newest = found[max(found)]
    flags = ("--file=-", *_WITHOUT_OWNERS)
    if complaint := programs.run_offline(newest, *flags, stdin=_rewound(file), stdout=script):
        raise CannotOpen(
            f"The dump cannot be read ({complaint}). If a pg_dump newer than {max(found)} made "
            "it, put that version's programs in PATH."
        )
    position = _rewound(script).read(_HEADER_BYTES).find(b"\n" + _UNKNOWN_BEFORE_17)
    if position >= 0:
        # pg_restore has left the file open for appending only.
        fcntl.fcntl(script, fcntl.F_SETFL, 0)
        # This turns the line into a comment.
        os.pwrite(script.fileno(), b"--", position + 1)
    options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-")
    programs.run(info, programs.of_version("psql", max(found)), *options, stdin=_rewound(script))


def _describe(info: ConnectionInfo) -> tuple[int, bool]:
    """Return the server's major version, and whether the database has our tables."""
    with info.connect() as connection:
        ours = connection.execute("SELECT 1 WHERE to_regclass('migrations') IS NOT NULL").fetchone()
        return connection.info.server_version // 10_000, ours is not None


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file
