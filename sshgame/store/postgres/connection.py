"""From a URL to a connection, with errors that never show the password."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sshgame.store.base import CannotOpen

OLDEST_VERSION = 13
DEFAULTS = {
    "application_name": "sshgame",
    "connect_timeout": 3,
    "keepalives_idle": 30,
    "target_session_attrs": "read-write",
}


class ConnectionInfo:
    """Where the database is. It keeps the password out of its `repr`."""

    def __init__(self, url: str) -> None:
        self.arguments: dict[str, Any] = {**DEFAULTS, **_parse(url)}
        self.arguments.update(client_encoding="UTF8", autocommit=True, prepare_threshold=None)

    @property
    def uses_tcp(self) -> bool:
        hosts = self.arguments.get("host", os.environ.get("PGHOST", "")).split(",")
        return "hostaddr" in self.arguments or any(host[:1] not in ("", "/") for host in hosts)

    def explain(self, error: Exception) -> str:
        text = str(error)
        for name in ("password", "sslpassword"):
            if secret := self.arguments.get(name):
                text = text.replace(secret, "***")
        return " ".join(text.partition("\n")[0].split()).rstrip(".")

    @contextmanager
    def connect(self) -> Iterator[psycopg.Connection[Any]]:
        """A connection with no time limits, for long work. Any failure is CannotOpen."""
        try:
            with psycopg.connect(**self.arguments) as connection:
                _require_suitable(connection.info)
                yield connection
        except psycopg.Error as error:
            raise CannotOpen(
                f"Cannot use PostgreSQL: {self.explain(error)}. Check that it is running, "
                "that the database URL is right, and that its user owns the database."
            ) from None


def _parse(url: str) -> dict[str, Any]:
    scheme, _, rest = url.strip().partition("://")
    credentials = rest.rpartition("@")[0]
    try:
        parsed = conninfo_to_dict(f"{scheme.lower()}://{rest}")
    except (psycopg.Error, UnicodeError):
        parsed = None
    # libpq would take part of such a password for a host or a port, and quote it in an error.
    misread = "@" in credentials or "/" in credentials
    if parsed is None or misread or str(parsed.get("port", "")).strip("0123456789,"):
        raise CannotOpen(
            "The database URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with any other @ as %40, and any / or % in the password as %2F or %25."
        )
    return parsed


def _require_suitable(info: psycopg.ConnectionInfo) -> None:
    if info.server_version < OLDEST_VERSION * 10_000:
        raise CannotOpen(f"sshgame needs PostgreSQL {OLDEST_VERSION} or later. Upgrade it.")
    if (encoding := info.parameter_status("server_encoding")) != "UTF8":
        raise CannotOpen(
            f"The PostgreSQL database's encoding is {encoding}, which cannot hold every name. "
            "Make one with: createdb --encoding UTF8 --template template0 NAME"
        )
