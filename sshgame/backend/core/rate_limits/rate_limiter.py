"""Limits on how often something may happen, per address or per player."""

from collections.abc import Hashable

MAX_SUBJECTS = 50_000


class RateLimiter:
    """Allows `limit` events at once, and `limit` more in each `period`. None is never limited."""

    def __init__(self, period: float) -> None:
        self._period = period
        self._used: dict[Hashable, tuple[float, float]] = {}

    def _level(self, subject: Hashable, limit: int, now: float) -> float:
        level, since = self._used.get(subject, (0.0, now))
        return max(0.0, level - (now - since) * limit / self._period)

    def allows(self, subject: Hashable | None, limit: int, now: float) -> bool:
        """Return whether `take` would succeed, and count nothing."""
        return subject is None or self._level(subject, limit, now) + 1 <= limit

    def take(self, subject: Hashable | None, limit: int, now: float) -> bool:
        """Count one event if it is allowed, and return whether it was."""
        if not self.allows(subject, limit, now):
            return False
        if subject is not None:
            level = self._level(subject, limit, now)
            self._used.pop(subject, None)
            self._used[subject] = (level + 1, now)
            self._forget_oldest(now)
        return True

    def give_back(self, subject: Hashable | None) -> None:
        """For an event that was counted in advance, and did not happen."""
        if subject in self._used:
            level, since = self._used[subject]
            self._used[subject] = (max(0.0, level - 1), since)

    def _forget_oldest(self, now: float) -> None:
        oldest = next(iter(self._used))
        if len(self._used) > MAX_SUBJECTS or now - self._used[oldest][1] > self._period:
            del self._used[oldest]
