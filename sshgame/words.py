"""Numbers, lists, dates and times in English."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime


def count(number: int, thing: str, things: str = "") -> str:
    """Return "1 ship" or "2 ships". `things` is for an irregular plural."""
    if number == 1:
        return f"1 {thing}"
    return f"{number} {things or thing + 's'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Return "a, b and c", or "none"."""
    *most, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def date(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp, UTC)
    return f"{moment.day} {moment:%B %Y}"


def sentence(text: str) -> str:
    """Only our own words gain a capital: a name stays as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("you ", "your ", "their ")) else text


def duration(seconds: float) -> str:
    """In its two largest units."""
    left = math.ceil(seconds)
    parts: list[str] = []
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, left = divmod(left, length)
        if number or parts:
            parts.append(count(number, unit) if number else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"
