"""When a screen arrives that the player did not ask for, keys meant for the last do nothing."""

from sshgame.tui.host.input.parser import Input

QUIET_SECONDS = 1.0
"""The new screen takes keys once the player has paused for this long."""
LONGEST_SECONDS = 3.0
"""Or after this long in any case, unless they were typing text."""
TYPING_QUIET_SECONDS = 2.5
"""People stop longer than that in the middle of a sentence."""

_HARMLESS = ("up", "down", "left", "right", "ctrl+c", "ctrl+l")


class ArrivalGuard:
    __slots__ = ("_limit", "_typing", "ends_at")

    def __init__(self, now: float, *, typing: bool) -> None:
        """`typing`: a text field had the focus, so the rest of that line is still to come."""
        self._typing = typing
        self._limit = now + LONGEST_SECONDS
        self.ends_at = now + (TYPING_QUIET_SECONDS if typing else QUIET_SECONDS)

    def admits(self, item: Input, now: float) -> bool:
        """Whether the input may act. One that may not puts off the guard's end."""
        if item in _HARMLESS:
            return True
        if self._typing and item not in ("enter", "escape"):
            self.ends_at = now + TYPING_QUIET_SECONDS
            self._limit = now + LONGEST_SECONDS
        else:
            self._typing = False
            self.ends_at = min(now + QUIET_SECONDS, self._limit)
        return False
