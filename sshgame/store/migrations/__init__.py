"""Numbered migrations. A released one never changes: add the next number instead."""

import re
from importlib.resources import files

from sshgame.store.base import CannotOpen, Transaction

SCRIPTS = sorted(
    (file for file in files(__name__).iterdir() if file.name.endswith(".sql")),
    key=lambda file: file.name,
)
LATEST = len(SCRIPTS)


def stored_version(tx: Transaction) -> int:
    return int(tx.value("SELECT COALESCE(MAX(version), 0) FROM migrations"))


def refuse_newer(version: int, where: str) -> None:
    if version > LATEST:
        raise CannotOpen(
            f"{where} is from a newer sshgame (format {version}; this release reads up to "
            f"{LATEST}). Upgrade sshgame, or restore a backup made with this release."
        )


def migrate(tx: Transaction, where: str, *, clustered: str = "") -> None:
    """`clustered` is the dialect's words for a table that is stored in its key's order."""
    tx.lock("migrations")
    tx.run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    current = stored_version(tx)
    refuse_newer(current, where)
    for version, script in enumerate(SCRIPTS[current:], current + 1):
        text = re.sub("--.*", "", script.read_text("utf-8")).replace("/* clustered */", clustered)
        for statement in filter(str.strip, text.split(";")):
            tx.run(statement)
        tx.run("INSERT INTO migrations VALUES (?)", version)
