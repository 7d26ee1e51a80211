"""Who may come in: anyone, anyone with a key, or only the keys of an authorized_keys file."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.config import Settings, SettingsError
from sshgame.gateway.public_keys import MAKE_A_KEY, is_weak, read_public_key
from sshgame.text import decode_file

LARGEST_LIST = 16 * 1024 * 1024

_ENTRY = re.compile(
    r'(?:(?P<options>(?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??'
    r"(?P<key>(?:ssh|ecdsa|sk)-\S+\s+[A-Za-z0-9+/=]+)(?:\s.*)?"
)
_QUOTED = re.compile(r'"(\\.|[^"\\])*"')
# These narrow who may use a key. Ignoring them would let in more than the list says.
_CONDITIONS = re.compile(r"(?:^|,)(cert-authority|from|expiry-time|verify-required)\b", re.I)
log = logging.getLogger(__name__)

NEEDS_KEY = f"This server needs an SSH key. {MAKE_A_KEY}"
GET_LISTED = "Send your SSH public key to its operator."
NO_LOCAL_USERS = "This server is private. Ask its operator to admit you, with local_group."


def read_key_list(path: Path) -> tuple[frozenset[str], dict[int, str]]:
    """Return the fingerprints, and what is wrong with each line that was left out.

    Raises SettingsError if the file cannot be read.
    """
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_LIST + 1)
    except OSError as error:
        raise SettingsError(
            f"Cannot read the key list {path}: {error.strerror}. Correct authorized_keys."
        ) from None
    if len(data) > LARGEST_LIST:
        raise SettingsError(f"The key list {path} is over 16 MB. Correct authorized_keys.")
    fingerprints, faults = set(), {}
    # A key's comment may be in any encoding.
    for number, raw in enumerate(decode_file(data, errors="replace").split("\n"), 1):
        line = raw.strip(" \t\ufeff")
        if not line or line.startswith("#"):
            continue
        entry = _ENTRY.fullmatch(line)
        if entry is None or (key := read_public_key(entry["key"])) is None:
            faults[number] = "not a public key"
        elif is_weak(key):
            faults[number] = "the key is too weak"
        elif condition := _CONDITIONS.search(_QUOTED.sub("", entry["options"] or "")):
            faults[number] = f"the option {condition[1]} is not supported"
        else:
            fingerprints.add(key.get_fingerprint())
    return frozenset(fingerprints), faults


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
