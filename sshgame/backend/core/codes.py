"""Codes that people read aloud and type, and the ids that they do not."""

import hashlib
import re
import secrets
from enum import StrEnum, auto
from typing import NamedTuple

# No 0, O, 1, I, L or U: they are misread and misheard.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

# Each kind has its own length, so one prompt can take them all.
ROOM_CODE_LENGTH = 6
COMPETITION_CODE_LENGTH = 8
LINK_CODE_LENGTH = 9
RESUME_CODE_LENGTH = 12
MATCH_ID_LENGTH = 10
CODE_LENGTHS_HINT = (
    f"A code has {ROOM_CODE_LENGTH}, {COMPETITION_CODE_LENGTH}, {LINK_CODE_LENGTH} or "
    f"{RESUME_CODE_LENGTH} letters and digits."
)


class CodeKind(StrEnum):
    ROOM = auto()
    COMPETITION = auto()
    LINK = auto()
    RESUME = auto()
    MATCH_ID = auto()


class TypedCode(NamedTuple):
    kind: CodeKind
    text: str


_KIND_BY_LENGTH = {
    ROOM_CODE_LENGTH: CodeKind.ROOM,
    COMPETITION_CODE_LENGTH: CodeKind.COMPETITION,
    LINK_CODE_LENGTH: CodeKind.LINK,
    RESUME_CODE_LENGTH: CodeKind.RESUME,
    MATCH_ID_LENGTH: CodeKind.MATCH_ID,
    # A private match's replay.
    MATCH_ID_LENGTH + ROOM_CODE_LENGTH: CodeKind.MATCH_ID,
}
_LINE_OR_LINK = re.compile(
    r".*\b(?:replay[\s/]+(?P<replayed>[^\s/?]+)"
    r"|(?:join|resume|watch|link|enter|standings)[\s/](?P<code>[^?]*))",
    re.IGNORECASE | re.DOTALL,
)


def identify_code(typed: str) -> TypedCode | None:
    """Return the code in a text and its kind, or None."""
    code = normalize_code(typed)
    kind = _KIND_BY_LENGTH.get(len(code))
    if kind is None:
        return None
    return TypedCode(kind, code.lower() if kind is CodeKind.MATCH_ID else code)


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_match_id() -> str:
    return new_code(MATCH_ID_LENGTH).lower()


def new_id() -> int:
    return secrets.randbelow(2**62) + 1


def normalize_code(typed: str) -> str:
    """Return a code as it is stored. It may be typed in any letter case, with any separators.

    A whole pasted ssh line or link will do.
    """
    if pasted := _LINE_OR_LINK.match(typed[:1000]):
        typed = pasted["replayed"] or pasted["code"]
    return "".join(c for c in typed[:100].upper() if c.isascii() and c.isalnum())


def read_match_id(typed: str) -> str:
    """Return a match's id as it is stored, whether or not there is such a match."""
    return normalize_code(typed).lower()


def format_code(code: str) -> str:
    """Return a code as people see it, in groups: ABC-234."""
    group = 4 if len(code) in (COMPETITION_CODE_LENGTH, RESUME_CODE_LENGTH) else 3
    return "-".join(code[start : start + group] for start in range(0, len(code), group))


def hash_code(typed: str) -> str:
    """What the store keeps of a code that gives away an identity."""
    return hashlib.sha256(normalize_code(typed).encode()).hexdigest()
