"""Imagined connections to ask sshd about: enough of them to meet each Match line of its files."""

import glob
import itertools
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple

from sshgame.installation.doctor.access import text_of

SSHD_CONFIG = Path("/etc/ssh/sshd_config")
DEEPEST_INCLUDE = 16
MOST_CONNECTIONS = 200

_USUAL = {
    "addr": "203.0.113.1",
    "host": "203.0.113.1",
    "laddr": "203.0.113.2",
    "lport": "22",
    "rdomain": "none",
}
_FIELD_OF_CRITERION = {
    "address": "addr",
    "host": "host",
    "localaddress": "laddr",
    "localport": "lport",
    "rdomain": "rdomain",
}


class Connection(NamedTuple):
    specification: str
    """As `sshd -C` takes it."""
    match_line: str
    """The line that it is made to meet, and where that stands. Empty for the usual connection."""


def connections_to_try(config: Path, user: str) -> list[Connection]:
    """Return the usual connection first. Nothing is ever sent to these addresses."""
    found = {_specification(user, {}): ""}
    for place, words in _lines(config, config.parent):
        if words[0].lower() == "match":
            for fields in itertools.islice(_meeting(words[1:]), MOST_CONNECTIONS):
                found.setdefault(_specification(user, fields), f"`{' '.join(words)}` ({place})")
    return [Connection(*each) for each in found.items()]


def _specification(user: str, fields: dict[str, str]) -> str:
    return ",".join(f"{name}={text}" for name, text in {"user": user, **_USUAL, **fields}.items())


def _lines(file: Path, base: Path, depth: int = 0) -> Iterator[tuple[str, list[str]]]:
    """A file that cannot be read or understood is left for sshd to complain of."""
    for number, line in enumerate(text_of(file).splitlines(), 1):
        words = []
        with suppress(ValueError):
            words = shlex.split(line.replace("=", " "), comments=True)
        if words and words[0].lower() == "include" and depth < DEEPEST_INCLUDE:
            for pattern in words[1:]:
                for name in sorted(glob.glob(str(base / pattern))):  # noqa: PTH207
                    yield from _lines(Path(name), base, depth + 1)
        elif words:
            yield f"{file} line {number}", words


def _meeting(criteria: list[str]) -> Iterator[dict[str, str]]:
    choices = {}
    for criterion, patterns in itertools.pairwise(criteria):
        if field := _FIELD_OF_CRITERION.get(criterion.lower()):
            wanted = [pattern for pattern in patterns.split(",") if not pattern.startswith("!")]
            choices[field] = [each for pattern in wanted for each in _examples(field, pattern)]
    for values in itertools.product(*choices.values()):
        yield dict(zip(choices, values, strict=True))


def _examples(field: str, pattern: str) -> list[str]:
    if field.endswith("addr") and "/" in pattern:
        with suppress(ValueError):
            network = ip_network(pattern, strict=False)
            # Both ends, since the line may make an exception of one.
            return [str(network[0]), str(network[-1])]
    example = re.sub(r"[*?]", "1", pattern)
    if field.endswith("addr") and pattern.endswith("*") and ":" not in pattern:
        example += ".1" * (3 - example.count("."))
    return [example]
