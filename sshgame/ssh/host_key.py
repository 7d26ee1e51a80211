"""The host key: made once, and never replaced."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from sshgame.config import SettingsError, sync_folder

ALGORITHM = "ssh-ed25519"

HostKey = asyncssh.SSHKey


def read_host_key(path: Path) -> HostKey:
    """Raises SettingsError if it is missing, unreadable or damaged."""
    try:
        data = path.read_bytes()
        key = asyncssh.import_private_key(data)
        # Any 32 bytes are a private key, so damage shows only against the stored public half.
        stored = asyncssh.import_public_key(data)
        sound = key.get_algorithm() == ALGORITHM and key.public_data == stored.public_data
    except OSError as error:
        raise SettingsError(
            f"Cannot read the host key {path}: {error.strerror}. "
            "Give it to the user who runs the server."
        ) from None
    except ValueError:
        sound = False
    if not sound:
        raise SettingsError(
            f"The host key {path} is damaged, or is not an Ed25519 key without a passphrase. "
            "Restore it from a backup, or delete it to make a new one, which players' ssh will "
            "warn about."
        )
    return key


def ensure_host_key(path: Path) -> HostKey:
    """Return the key, making it first if there is none. Raises SettingsError."""
    if not os.path.lexists(path):
        try:
            _make(path)
        except OSError as error:
            raise SettingsError(
                f"Cannot write the host key in {path.parent}: {error.strerror}. "
                "Make the folder writable, or choose another with --state-dir."
            ) from None
    return read_host_key(path)


def _make(path: Path) -> None:
    # The link makes it appear whole or not at all, and the first of two racing servers wins.
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".new-") as draft:
        draft.write(asyncssh.generate_private_key(ALGORITHM).export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
    sync_folder(path.parent)
