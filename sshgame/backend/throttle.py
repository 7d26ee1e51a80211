"""Limits on how often something may happen, per address or per player."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

MOST_SUBJECTS = 50_000


@lru_cache(maxsize=1024)
def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.strip(), strict=False)


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address.partition("%")[0])
    except ValueError:
        return None
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def in_networks(address: str, networks: Iterable[str]) -> bool:
    parsed = _parse(address)
    return parsed is not None and any(parsed in _network(network) for network in networks)


def address_group(address: str, exempt: Iterable[str]) -> str | None:
    """What per-address limits count under: an IPv4 address or an IPv6 /64. None if exempt."""
    if in_networks(address, exempt):
        return None
    parsed = _parse(address)
    if isinstance(parsed, IPv6Address):
        return str(IPv6Network((parsed, 64), strict=False))
    return str(parsed or address)


class RateLimiter:
    """Allows `limit` events at once, and `limit` more in each `period`. None is never limited."""

    def __init__(self, period: float) -> None:
        self._period = period
        self._used: dict[Hashable, tuple[float, float]] = {}

    def _level(self, subject: Hashable, limit: int, now: float) -> float:
        level, since = self._used.get(subject, (0.0, now))
        return max(0.0, level - (now - since) * limit / self._period)

    def allows(self, subject: Hashable | None, limit: int, now: float) -> bool:
        return subject is None or self._level(subject, limit, now) + 1 <= limit

    def take(self, subject: Hashable | None, limit: int, now: float) -> bool:
        """Count one event, if it is allowed."""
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
        if len(self._used) > MOST_SUBJECTS or now - self._used[oldest][1] > self._period:
            del self._used[oldest]
