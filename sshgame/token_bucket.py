"""The one way in which the program limits a rate."""


class TokenBucket:
    """Holds up to `capacity` tokens, starts full, and gains `per_second`."""

    __slots__ = ("_counted_at", "_used", "capacity", "per_second")

    def __init__(self, capacity: float, per_second: float, now: float) -> None:
        self.capacity = capacity
        self.per_second = per_second
        self._used = 0.0
        self._counted_at = now

    def tokens(self, now: float) -> float:
        """Return how many there are. It is negative while the bucket is in debt."""
        if now > self._counted_at:
            self._used = max(0.0, self._used - (now - self._counted_at) * self.per_second)
            self._counted_at = now
        return self.capacity - self._used

    def wait(self, now: float, cost: float = 0) -> float:
        """Return the seconds until it holds `cost` tokens: by default, until its debt is paid."""
        return max(0.0, cost - self.tokens(now)) / self.per_second

    def spend(self, cost: float, now: float) -> None:
        """Take tokens, even into debt. A negative cost gives them back."""
        self.tokens(now)
        self._used = max(0.0, self._used + cost)

    def take(self, cost: float, now: float) -> bool:
        """Take tokens if there are enough, and return whether there were."""
        enough = self.tokens(now) >= cost
        if enough:
            self.spend(cost, now)
        return enough
