"""Lengths of time, as an operator types them."""

import re

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_SHORT_UNITS = {"secs": 1, "mins": 60, "hrs": 3600}
LONGEST_DAYS = 36_500


def duration(typed: str) -> float:
    """Return the seconds in "90m", "1d 12h" or "2 weeks". Raises ValueError."""
    text = typed.lower().strip()
    seconds = 0.0
    while part := re.match(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*([a-z]+)[\s,]*", text):
        units = [size for name, size in (_UNITS | _SHORT_UNITS).items() if name.startswith(part[2])]
        if not units:
            break
        seconds += float(part[1]) * units[0]
        text = text[part.end() :]
    if text or not 0 < seconds <= LONGEST_DAYS * _UNITS["days"]:
        raise ValueError(f"write a time such as 30m, 12h, 7d or 2w, up to {LONGEST_DAYS}d.")
    return seconds
