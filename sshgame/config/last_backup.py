"""The record of the latest backup, in the state folder."""

import os
from contextlib import suppress

import msgspec

from sshgame.state_folder import StateFolder

_BACKUP_RECORD = "last-backup.json"
_RECORD_BYTES = 4096
_LONGEST_FAILURE = 500


class LastBackup(msgspec.Struct, frozen=True):
    """The backup command records it, for the doctor and the metrics."""

    made_at: float | None = None
    """When one last succeeded."""
    failure: str = ""
    """Why the latest try failed, if it did."""


def last_backup(state: StateFolder) -> LastBackup:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode((state.data / _BACKUP_RECORD).read_bytes(), type=LastBackup)
    return LastBackup()


def record_backup(state: StateFolder, made_at: float | None, failure: str = "") -> None:
    """Raises OSError."""
    record = msgspec.json.encode(LastBackup(made_at, failure[:_LONGEST_FAILURE]))
    descriptor = os.open(
        state.data / _BACKUP_RECORD, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600
    )
    with os.fdopen(descriptor, "wb") as file:
        # Over the old record, and of one size, so that a full disk can still take it.
        file.write(record.ljust(_RECORD_BYTES))
