"""Who may come in: anyone, anyone with a key, or only the keys of a list."""

import logging
from dataclasses import dataclass
from pathlib import Path

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.config import Settings
from sshgame.gateway.key_list import read_key_list
from sshgame.gateway.public_keys import MAKE_A_KEY

log = logging.getLogger(__name__)

NEEDS_KEY = f"This server needs an SSH key. {MAKE_A_KEY}"
GET_LISTED = "Send your SSH public key to its operator."
NO_LOCAL_USERS = "This server is private. Ask its operator to admit you, with local_group."


@dataclass(frozen=True, slots=True)
class AccessPolicy:
    guests: bool
    listed: frozenset[str] | None
    """None lets in any key."""
    local_users: bool = True

    @classmethod
    def of(cls, settings: Settings) -> "AccessPolicy":
        """Raises SettingsError if the key list cannot be read."""
        if not settings.authorized_keys:
            return cls(settings.guests, None)
        path = Path(settings.authorized_keys)
        listed, faults = read_key_list(path)
        for line, fault in faults.items():
            fields = {"file": path, "line": line, "fault": fault}
            log.warning("key_list_line_ignored", extra={"fields": fields})
        return cls(False, listed, local_users=bool(settings.local_group))

    def objection(self, key: PublicKey | None) -> str | None:
        """Return why this key, or a guest, may not come in. None if they may."""
        if key and key.is_browser:
            # Its account decides, and its way in checks that.
            return None
        if key and key.is_login:
            # Where there is a local_group, its way in has already checked that they are in it.
            return None if self.local_users else NO_LOCAL_USERS
        if self.listed is not None:
            if key is None:
                return f"This server is private. {GET_LISTED}"
            unlisted = f"This server is private, and does not list {key.fingerprint}. {GET_LISTED}"
            return None if key.fingerprint in self.listed else unlisted
        return None if key or self.guests else NEEDS_KEY
