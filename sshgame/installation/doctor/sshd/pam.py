"""What PAM does to the relay's account: whether it admits guests, and how many logins."""

import re
from pathlib import Path
from typing import NamedTuple

from sshgame.installation.doctor.access import text_of

PAM_FILE = Path("/etc/pam.d/sshd")
LIMITS_FILE = Path("/etc/security/limits.conf")


class LoginLimit(NamedTuple):
    logins: int
    place: str


def admits_guests(user: str) -> bool:
    pattern = rf"^auth\s.*pam_succeed_if.*\s{re.escape(user)}\b"
    return re.search(pattern, text_of(PAM_FILE), re.MULTILINE) is not None


def _applies_limits() -> bool:
    rules = text_of(PAM_FILE)
    for name in re.findall(r"^(?:@|\w+\s+)(?:include|substack)\s+(\S+)", rules, re.MULTILINE):
        rules += "\n" + text_of(PAM_FILE.parent / name)
    return re.search(r"^[^#\n]*pam_limits", rules, re.MULTILINE) is not None


def login_limit(user: str, uid: int | None, groups: list[str]) -> LoginLimit | None:
    """Return the limit on this user's logins at once, or None.

    As in pam_limits, a user's line beats a group's, which beats the default, and a later line
    beats an earlier one of its kind.
    """
    if not _applies_limits():
        return None
    domains = [{"*", "%"}, {f"{mark}{group}" for group in groups for mark in "@%"}, {user}]
    by_rank = {}
    for file in (LIMITS_FILE, *sorted(LIMITS_FILE.with_suffix(".d").glob("*.conf"))):
        for number, line in enumerate(text_of(file).splitlines(), 1):
            words = line.partition("#")[0].split()
            if words == [user, "-"]:
                return None
            if len(words) < 4 or words[2].lower() not in ("maxlogins", "maxsyslogins"):
                continue
            domain = user if _in_range(uid, words[0]) else words[0]
            for rank, names in enumerate(domains):
                if domain in names:
                    by_rank[rank] = (words[3], f"{file} line {number}")
    if not by_rank:
        return None
    value, place = by_rank[max(by_rank)]
    return LoginLimit(int(value), place) if value.isdecimal() else None


def _in_range(uid: int | None, domain: str) -> bool:
    bounds = re.fullmatch(r"([0-9]*):([0-9]*)", domain)
    if uid is None or bounds is None or domain == ":":
        return False
    lowest, highest = bounds.groups()
    return int(lowest or highest) <= uid and (not highest or uid <= int(highest))
