"""Time controls."""

import re
from dataclasses import dataclass

from sshgame.backend.refusal import Refusal, RefusalCode

DAY = 86_400
MOST_MINUTES, MOST_INCREMENT, MOST_DAYS = 180, 180, 14
USUAL_CLOCKS = ("3+2", "5+3", "10+5", "10+20", "none", "1d", "3d")

_LIVE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?)\+([0-9]{1,3})")
_SLOW = re.compile(r"([0-9]{1,2})d")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Minutes with an increment in seconds, or days a move, or neither."""

    minutes: float = 0
    increment: int = 0
    days: int = 0

    @classmethod
    def parse(cls, typed: str) -> "TimeControl":
        text = "".join(typed.lower().split())
        if text == "none":
            return cls()
        live, slow = _LIVE.fullmatch(text), _SLOW.fullmatch(text)
        if live and 0 < float(live[1]) <= MOST_MINUTES and int(live[2]) <= MOST_INCREMENT:
            return cls(float(live[1]), int(live[2]))
        if slow and 1 <= int(slow[1]) <= MOST_DAYS:
            return cls(days=int(slow[1]))
        raise Refusal(
            RefusalCode.MALFORMED,
            f"A clock is 'none', minutes and increment up to {MOST_MINUTES}+{MOST_INCREMENT} "
            f"such as '5+3', or up to {MOST_DAYS} days a move such as '3d'.",
        )

    def __str__(self) -> str:
        if self.days:
            return f"{self.days}d"
        return f"{self.minutes:g}+{self.increment}" if self.minutes else "none"

    @property
    def label(self) -> str:
        if self.days:
            return "1 day a move" if self.days == 1 else f"{self.days} days a move"
        return str(self) if self.minutes else "no clock"

    @property
    def timed(self) -> bool:
        return bool(self.minutes or self.days)

    @property
    def slow(self) -> bool:
        return bool(self.days)

    @property
    def seconds(self) -> float:
        """What each player starts with."""
        return self.days * DAY + self.minutes * 60

    def after_move(self, seconds_left: float) -> float:
        return self.seconds if self.slow else seconds_left + self.increment
