"""The limit on what can be done and undone without end, and reaches other players each time."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.rate_limits.rate_limiter import RateLimiter
from sshgame.backend.core.system_clock import SystemClock

REPEATS_PER_MINUTE = 20
CHALLENGES_PER_MINUTE = 6
"""Fewer, since each rings the other player's bell."""


class RepeatLimit:
    def __init__(self, system_clock: SystemClock) -> None:
        self._system_clock = system_clock
        self._limiter = RateLimiter(60)

    @contextmanager
    def attempt(self, *subject: Hashable, per_minute: int = REPEATS_PER_MINUTE) -> Iterator[None]:
        """Count the act, unless it is refused. Raises Refusal if `subject` has had too many."""
        if not self._limiter.take(subject, per_minute, self._system_clock.monotonic()):
            raise Refusal(RefusalCode.LIMIT, "That has been done too often. Wait a few seconds.")
        try:
            yield
        except Refusal:
            self._limiter.give_back(subject)
            raise
