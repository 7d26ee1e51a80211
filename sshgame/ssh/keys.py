"""Which public keys may log in."""

import base64
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import asyncssh

from sshgame.backend import PublicKey
from sshgame.config import Settings, SettingsError

log = logging.getLogger(__name__)

LEAST_RSA_BITS = 2048
LARGEST_LIST = 16 * 1024 * 1024

MAKE_A_KEY = "Make one with: ssh-keygen -t ed25519"
NEEDS_KEY = f"This server needs an SSH key. {MAKE_A_KEY}"
GET_LISTED = "Send your SSH public key to its operator."
WEAK = f"Your SSH key is too weak to protect an account, and was not used. {MAKE_A_KEY}"

_ENTRY = re.compile(
    r'(?:(?P<options>(?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??'
    r"(?P<key>(?:ssh|ecdsa|sk)-\S+\s+[A-Za-z0-9+/=]+)(?:\s.*)?"
)
# These narrow who may use a key. Ignoring them would let in more than the list says.
_CONDITIONS = re.compile(r"(?:^|,)(cert-authority|from|expiry-time|verify-required)\b", re.I)


def identify(key: asyncssh.SSHKey) -> PublicKey:
    return PublicKey(key.get_fingerprint(), key.get_algorithm())


def read_public_key(text: str) -> asyncssh.SSHKey | None:
    """From `TYPE BASE64`. None for anything else, a certificate included."""
    try:
        algorithm, data = text.split()
        base64.b64decode(data, validate=True)
        return asyncssh.import_public_key(f"{algorithm} {data}".encode("ascii"))
    except (ValueError, OverflowError):
        return None


def is_weak(key: asyncssh.SSHKey) -> bool:
    algorithm = key.get_algorithm()
    if algorithm == "ssh-rsa":
        return bool(getattr(key.pyca_key, "key_size", 0) < LEAST_RSA_BITS)
    return algorithm == "ssh-dss"


def read_key_list(path: Path) -> tuple[frozenset[str], dict[int, str]]:
    """The fingerprints in an authorized_keys file, and what is wrong with each line left out."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_LIST + 1)
    except OSError as error:
        raise SettingsError(
            f"Cannot read the key list {path}: {error.strerror}. Correct authorized_keys."
        ) from None
    if len(data) > LARGEST_LIST:
        raise SettingsError(f"The key list {path} is over 16 MB. Correct authorized_keys.")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    fingerprints, faults = set(), {}
    for number, raw in enumerate(re.split(r"\r\n?|\n", data.decode(encoding, "replace")), 1):
        line = raw.strip(" \t\ufeff")
        if not line or line.startswith("#"):
            continue
        entry = _ENTRY.fullmatch(line)
        if entry is None or (key := read_public_key(entry["key"])) is None:
            faults[number] = "not a public key"
        elif is_weak(key):
            faults[number] = "the key is too weak"
        elif condition := _CONDITIONS.search(
            re.sub(r'"(\\.|[^"\\])*"', "", entry["options"] or "")
        ):
            faults[number] = f"the option {condition[1]} is not supported"
        else:
            fingerprints.add(key.get_fingerprint())
    return frozenset(fingerprints), faults


@dataclass(frozen=True, slots=True)
class Policy:
    guests: bool
    listed: frozenset[str] | None
    """None lets in any key."""

    @classmethod
    def of(cls, settings: Settings) -> "Policy":
        if not settings.authorized_keys:
            return cls(settings.guests, None)
        path = Path(settings.authorized_keys)
        listed, faults = read_key_list(path)
        for line, fault in faults.items():
            fields = {"file": path, "line": line, "fault": fault}
            log.warning("key_list_line_ignored", extra={"fields": fields})
        return cls(False, listed)

    def objection(self, key: PublicKey | None) -> str | None:
        """Why this key, or a guest, may not come in."""
        if self.listed is not None:
            if key is None:
                return f"This server is private. {GET_LISTED}"
            unlisted = f"This server is private, and does not list {key.fingerprint}. {GET_LISTED}"
            return None if key.fingerprint in self.listed else unlisted
        return None if key or self.guests else NEEDS_KEY
