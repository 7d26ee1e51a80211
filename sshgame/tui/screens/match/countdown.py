"""Countdowns that change seldom, since every change is a packet to send."""

from math import ceil

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def _step(seconds: float) -> int:
    return 1 if seconds <= _MINUTE else 10 if seconds <= 3 * _HOUR else _HOUR


def countdown(seconds: float) -> str:
    step = _step(seconds)
    shown = max(ceil(seconds / step), 0) * step
    if step < _HOUR:
        return f"{shown // _MINUTE}:{shown % _MINUTE:02}"
    days, hours = divmod(shown // _HOUR, _DAY // _HOUR)
    return " ".join(f"{count}{unit}" for count, unit in ((days, "d"), (hours, "h")) if count)


def until_change(seconds: float) -> float:
    return seconds % _step(seconds) or _step(seconds)
