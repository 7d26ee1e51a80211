"""Numbers and lists in English."""

from collections.abc import Iterable


def count(number: int, thing: str, things: str = "") -> str:
    """Return "1 ship" or "2 ships". `things` is for an irregular plural."""
    if number == 1:
        return f"1 {thing}"
    return f"{number} {things or thing + 's'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Return "a, b and c", or "none"."""
    *most, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def ordinal(place: int) -> str:
    """Return 1st, 2nd, 11th and so on."""
    if place % 100 in (11, 12, 13):
        return f"{place}th"
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th') }"
