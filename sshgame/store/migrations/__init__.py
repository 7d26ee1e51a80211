"""Numbered migrations. A released one never changes: add the next number instead.

`0002_name.sql` runs on both databases. `0002_name.sqlite.sql` and `0002_name.postgres.sql` run on
one, after the shared file of their number if there is one. A file may hold any SQL except BEGIN
and COMMIT, since all pending files run in one transaction. A table whose last line is
`) /* clustered */;` is stored in its key's order, where the database can do that.
"""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, NamedTuple

from sshgame.store.base import CannotOpen, Transaction

Dialect = Literal["sqlite", "postgres"]

_FILE_NAME = re.compile(r"(?P<version>\d{4})_\w+(\.(?P<dialect>sqlite|postgres))?\.sql")
_CLUSTERED = re.compile(r"^\) /\* clustered \*/;", re.MULTILINE)


class Script(NamedTuple):
    version: int
    dialect: str | None
    """None for a script that both databases run."""
    sql: str


def read_scripts(folder: Traversable) -> list[Script]:
    """Return a folder's scripts in the order to run them. Raises ValueError for a misnamed one."""
    scripts = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".sql"):
            continue
        name = _FILE_NAME.fullmatch(file.name)
        if not name:
            raise ValueError(f"{file.name} should be NNNN_name.sql, .sqlite.sql or .postgres.sql")
        scripts.append(Script(int(name["version"]), name["dialect"], file.read_text("utf-8")))
    return sorted(scripts, key=lambda script: (script.version, script.dialect is not None))


SCRIPTS = read_scripts(files(__name__))
LATEST = SCRIPTS[-1].version


def stored_version(tx: Transaction) -> int:
    """Return the number of the last migration that the database has had, or 0."""
    return int(tx.value("SELECT COALESCE(MAX(version), 0) FROM migrations"))


def refuse_newer(version: int, where: str) -> None:
    """Raise CannotOpen for a format that this release does not know."""
    if version > LATEST:
        raise CannotOpen(
            f"{where} is from a newer sshgame (format {version}; this release reads up to "
            f"{LATEST}). Upgrade sshgame, or restore a backup made with this release."
        )


def migrate(tx: Transaction, where: str, dialect: Dialect) -> None:
    """Bring the database up to date. Raises CannotOpen, naming `where`, if it is too new."""
    tx.lock("migrations")
    tx.run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    current = stored_version(tx)
    refuse_newer(current, where)
    for version in range(current + 1, LATEST + 1):
        for script in SCRIPTS:
            if script.version == version and script.dialect in (None, dialect):
                tx.run_script(_for_dialect(script.sql, dialect))
        tx.run("INSERT INTO migrations VALUES (?)", version)


def _for_dialect(sql: str, dialect: Dialect) -> str:
    if dialect == "sqlite":
        return _CLUSTERED.sub(") WITHOUT ROWID;", sql)
    return sql
