"""Time controls: how long each player has to think."""

import re
from contextlib import suppress
from dataclasses import dataclass

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.durations import DAY, read_duration
from sshgame.words import count

MAX_MINUTES = 180
MAX_INCREMENT = 180
MAX_DAYS = 14
DEFAULT_TIME_CONTROLS = ("1+0", "3+2", "5+3", "10+5", "10+20", "none", "1d", "3d")

_LIVE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?)\+([0-9]{1,3})")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Minutes with an increment in seconds, or days a move, or neither."""

    minutes: float = 0
    increment: int = 0
    days: int = 0

    @classmethod
    def parse(cls, typed: str) -> "TimeControl":
        """Read "5+3", "3d" or "none". Raises Refusal for anything else."""
        text = "".join(typed.lower().split())
        if text == "none":
            return cls()
        live = _LIVE.fullmatch(text)
        if live and 0 < float(live[1]) <= MAX_MINUTES and int(live[2]) <= MAX_INCREMENT:
            return cls(float(live[1]), int(live[2]))
        with suppress(ValueError):
            days, rest = divmod(read_duration(text), DAY)
            if days <= MAX_DAYS and not rest:
                return cls(days=int(days))
        raise Refusal(
            RefusalCode.MALFORMED,
            f"A clock is 'none', minutes and increment up to {MAX_MINUTES}+{MAX_INCREMENT} "
            f"such as '5+3', or up to {MAX_DAYS} days a move such as '3d'.",
        )

    def __str__(self) -> str:
        if self.days:
            return f"{self.days}d"
        return f"{self.minutes:g}+{self.increment}" if self.minutes else "none"

    @property
    def label(self) -> str:
        if self.days:
            return f"{count(self.days, 'day')} a move"
        return str(self) if self.minutes else "no clock"

    @property
    def timed(self) -> bool:
        return bool(self.minutes or self.days)

    @property
    def slow(self) -> bool:
        """Days a move: the players need not be connected at the same time."""
        return bool(self.days)

    @property
    def seconds(self) -> float:
        """What each player starts with."""
        return self.days * DAY + self.minutes * 60

    def after_move(self, seconds_left: float) -> float:
        """Return a seat's seconds once it has moved with this many left."""
        return self.seconds if self.slow else seconds_left + self.increment
