"""The authorized_keys file of a private server."""

import re
from pathlib import Path

from sshgame.config import SettingsError
from sshgame.gateway.public_keys import is_weak, read_public_key
from sshgame.text import decode_file

LARGEST_LIST = 16 * 1024 * 1024

_ENTRY = re.compile(
    r'(?:(?P<options>(?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??'
    r"(?P<key>(?:ssh|ecdsa|sk)-\S+\s+[A-Za-z0-9+/=]+)(?:\s.*)?"
)
_QUOTED = re.compile(r'"(\\.|[^"\\])*"')
# These narrow who may use a key. Ignoring them would let in more than the list says.
_CONDITIONS = re.compile(r"(?:^|,)(cert-authority|from|expiry-time|verify-required)\b", re.I)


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
