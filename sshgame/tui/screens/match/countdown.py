"""Countdowns that change seldom, since every change is a packet to send."""

from math import ceil

from sshgame.durations import HOUR, MINUTE, tight_duration


def _step(seconds: float) -> int:
    return 1 if seconds <= MINUTE else 10 if seconds <= 3 * HOUR else HOUR


def countdown(seconds: float) -> str:
    step = _step(seconds)
    shown = max(ceil(seconds / step), 0) * step
    if step < HOUR:
        return f"{shown // MINUTE}:{shown % MINUTE:02}"
    return tight_duration(shown)


def until_change(seconds: float) -> float:
    return seconds % _step(seconds) or _step(seconds)
