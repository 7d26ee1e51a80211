"""Lengths of time, read and written. Each is a number of seconds."""

import math
import re

from sshgame.words import count

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
LONGEST_DAYS = 36_500

_SPELLINGS = {
    1: "seconds second secs sec s",
    MINUTE: "minutes minute mins min m",
    HOUR: "hours hour hrs hr h",
    DAY: "days day d",
    WEEK: "weeks week wks wk w",
}
_LENGTHS = {word: length for length, words in _SPELLINGS.items() for word in words.split()}
_PART = rf"([0-9]{{1,9}}(?:\.[0-9]{{1,9}})?)\s*({'|'.join(_LENGTHS)})(?![a-z])"
DURATION = rf"{_PART}(?:{_PART})*"
"""A pattern for "30 min" or "1h30m" among other small letters. A space ends it after a unit."""

_NAMES = {DAY: ("day", "d"), HOUR: ("hour", "h"), MINUTE: ("minute", "min"), 1: ("second", "s")}


def read_duration(typed: str) -> float:
    """Return the seconds in "90m", "1.5 h", "1d 12h" or "2 weeks". Raises ValueError."""
    text = typed.lower().strip()
    if re.fullmatch(rf"{_PART}(?:[\s,]*{_PART})*", text):
        seconds = sum(float(number) * _LENGTHS[unit] for number, unit in re.findall(_PART, text))
        if 0 < seconds <= LONGEST_DAYS * DAY:
            return seconds
    raise ValueError(f"write a time such as 30m, 12h, 7d or 2w, up to {LONGEST_DAYS}d.")


def _largest(seconds: int, units: int) -> list[tuple[int, int]]:
    """Return the number and length of the largest few units, without those that are zero."""
    parts: list[tuple[int, int]] = []
    for length in _NAMES:
        number, seconds = divmod(seconds, length)
        if number or parts:
            parts.append((number, length))
    return [part for part in parts[:units] if part[0]] or [(0, 1)]


def duration(seconds: float, units: int = 2) -> str:
    """Return "3 days 2 hours", or with one unit "3 days"."""
    parts = _largest(math.ceil(seconds), units)
    return " ".join(count(number, _NAMES[length][0]) for number, length in parts)


def short_duration(seconds: float) -> str:
    """Return "4 min 5 s" or "2 d"."""
    parts = _largest(round(seconds), 2)
    return " ".join(f"{number} {_NAMES[length][1]}" for number, length in parts)


def tight_duration(seconds: float, units: int = 2) -> str:
    """Return "2d 3h" or "5m", for a narrow column."""
    parts = _largest(int(seconds), units)
    return " ".join(f"{number}{_NAMES[length][1][0]}" for number, length in parts)


def rough_duration(seconds: float) -> str:
    """Return "90 min", "3 h" or "2 days", for a wait. It is never under a minute."""
    minutes = max(1, math.ceil(seconds / MINUTE))
    if minutes < 120:
        return f"{minutes} min"
    return f"{round(minutes / 60)} h" if seconds < 2 * DAY else f"{round(seconds / DAY)} days"


def stopwatch(seconds: float) -> str:
    """Return "3:12" or "1:03:12"."""
    minutes, rest = divmod(int(seconds), MINUTE)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
