"""Quotas: how fast a visitor may create something, how much of it they may hold, and for how long.

A feature declares a `Quota` beside the code that creates the thing, and wraps that code in
`Quotas.spend`. Rates are counted in memory, by each server process.
"""

import zlib
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.play_time import SystemClock
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.core.work.work import Work
from sshgame.config import Limits
from sshgame.durations import DAY, MINUTE
from sshgame.token_bucket import TokenBucket

MOST_BUCKETS = 50_000
"""For each rate. Beyond it, those that were used longest ago are forgotten."""
SHORTEST_WAIT = 0.05

Amount = int | Callable[[Limits], int]
"""A number, or the setting that gives it."""


def _amount(amount: Amount, limits: Limits) -> int:
    return amount(limits) if callable(amount) else amount


class Per(Enum):
    CONNECTION = auto()
    PLAYER = auto()
    ADDRESS = auto()
    """Exempt addresses are not counted."""


@dataclass(frozen=True, eq=False)
class Rate:
    """Allows `count` at once, and `count` more in each `seconds`."""

    count: Amount
    seconds: float
    per: Per
    refusal: str = "That has been done too often. Please wait a little."


@dataclass(frozen=True)
class Share:
    """How many may exist at once: in all, and from one address."""

    pool: Amount
    per_address: Amount


@dataclass(frozen=True, eq=False)
class Quota:
    name: str
    """In the plural, as it reads in "Too many ... from your address"."""
    rates: tuple[Rate, ...]
    share: Share | None = None
    kept_days: float = 0
    """The lifetime, which the feature's clean-up reads. 0 is for what has no fixed one."""
    size: int = 0
    """The bytes that one adds to the database, which are charged to STORAGE."""

    def check_share(
        self, limits: Limits, owner: WorkOwner, origins: Sequence[int | None], full: str
    ) -> None:
        """Raise Refusal if the owner may not add one to those that exist.

        `origins` has the `origin_of` that was stored with each. `full` is said of a full pool.
        """
        assert self.share is not None
        pool = _amount(self.share.pool, limits)
        if len(origins) >= pool:
            raise Refusal(RefusalCode.LIMIT, full)
        most = share_of(pool, _amount(self.share.per_address, limits))
        if not owner.exempt and origins.count(origin_of(owner)) >= most:
            raise Refusal(RefusalCode.LIMIT, f"Too many {self.name} are from your address.")


def share_of(pool: int, wanted: int) -> int:
    """However small the operator makes a pool, one address never has all of it."""
    return max(1, min(wanted, pool * 3 // 4))


def origin_of(owner: WorkOwner) -> int | None:
    """Return a number to store with a row: it tells addresses apart, and reveals none."""
    return None if owner.exempt else zlib.crc32(str(owner.address).encode()) & 0xFFFF


STORAGE = Quota(
    "bytes",
    (
        Rate(2_000_000, 10 * MINUTE, Per.ADDRESS, "Your address is too busy. Wait a minute."),
        Rate(
            14_000_000,
            5 * DAY,
            Per.ADDRESS,
            "Your address has used its share of the server's storage. Try again in an hour.",
        ),
    ),
)
"""All that an address adds to the database. What is under way is slowed, and never refused.

The second rate is under 100 MB a month, spread so that a class can spend it day after day.
"""

KEPT_FOR_WHAT_IS_UNDER_WAY = 0.1
"""The part of STORAGE that nothing new may use."""
KEPT_FOR_PEOPLE = 0.3
"""The part of an address's rates that its bots must leave."""

REPEATS = Quota("repeats", (Rate(20, MINUTE, Per.PLAYER),))
"""For what can be done and undone without end, and reaches another player each time."""


class Quotas:
    """What has been spent on this server."""

    def __init__(self, system_clock: SystemClock, limits: Callable[[], Limits]) -> None:
        self._system_clock = system_clock
        self._limits = limits
        self._buckets: dict[Rate, dict[Hashable, TokenBucket]] = {}

    @contextmanager
    def spend(self, quota: Quota, owner: WorkOwner, *subject: Hashable) -> Iterator[None]:
        """Count one, unless what is inside is refused. Raises Refusal past any of the rates.

        Each `subject` is counted by itself.
        """
        if objection := self.objection(quota, owner, *subject):
            raise Refusal(RefusalCode.LIMIT, objection)
        # Counted in advance, or many requests at once would all pass.
        self.count(quota, owner, *subject)
        try:
            yield
        except Refusal:
            self.count(quota, owner, *subject, times=-1)
            raise

    def take(self, quota: Quota, owner: WorkOwner, *subject: Hashable) -> bool:
        """Count one if the rates allow it, and return whether they did."""
        allowed = self.objection(quota, owner, *subject) is None
        if allowed:
            self.count(quota, owner, *subject)
        return allowed

    def objection(self, quota: Quota, owner: WorkOwner, *subject: Hashable) -> str | None:
        """Return why `spend` would refuse, if it would."""
        waits = self._waits(quota, owner, subject, bot=False)
        return next((rate.refusal for rate, seconds in waits if seconds), None)

    def count(self, quota: Quota, owner: WorkOwner, *subject: Hashable, times: int = 1) -> None:
        """Count with no check. A negative number gives back."""
        now = self._system_clock.monotonic()
        for _, bucket in self._buckets_of(quota, owner, subject):
            bucket.spend(times, now)
        if quota.size:
            self.count(STORAGE, owner, times=times * quota.size)

    async def wait_for(self, quota: Quota, work: Work, *, bot: bool) -> None:
        """Return when `spend` would allow one. Raises Refusal if the connection goes first."""
        while seconds := max(
            (s for _, s in self._waits(quota, work.owner, (), bot=bot)), default=0
        ):
            async with work.cancellable():
                await self._system_clock.pause(max(seconds, SHORTEST_WAIT))

    @asynccontextmanager
    async def storing(self, size: int, work: Work, *, bot: bool) -> AsyncIterator[None]:
        """Wait while the address has no STORAGE left, then charge it for what is stored inside."""
        await self.wait_for(STORAGE, work, bot=bot)
        yield
        self.count(STORAGE, work.owner, times=size)

    def _waits(
        self, quota: Quota, owner: WorkOwner, subject: tuple[Hashable, ...], *, bot: bool
    ) -> Iterator[tuple[Rate, float]]:
        """Yield how long each rate needs before it allows one more."""
        now, kept = self._system_clock.monotonic(), KEPT_FOR_PEOPLE if bot else 0
        for rate, bucket in self._buckets_of(quota, owner, subject):
            spare = kept * bucket.capacity if rate.per is Per.ADDRESS else 0
            yield rate, bucket.wait(now, 1 + spare)
        if quota.size:
            for rate, bucket in self._buckets_of(STORAGE, owner, ()):
                spare = (kept + KEPT_FOR_WHAT_IS_UNDER_WAY) * bucket.capacity
                yield rate, bucket.wait(now, quota.size + spare)

    def _buckets_of(
        self, quota: Quota, owner: WorkOwner, subject: tuple[Hashable, ...]
    ) -> Iterator[tuple[Rate, TokenBucket]]:
        for rate in quota.rates:
            match rate.per:
                case Per.CONNECTION:
                    yield rate, self._bucket(rate, (owner.connection, subject))
                case Per.PLAYER:
                    yield rate, self._bucket(rate, (owner.player, subject))
                case Per.ADDRESS if not owner.exempt:
                    yield rate, self._bucket(rate, (owner.address, subject))

    def _bucket(self, rate: Rate, key: Hashable) -> TokenBucket:
        now, count = self._system_clock.monotonic(), _amount(rate.count, self._limits())
        buckets = self._buckets.setdefault(rate, {})
        bucket = buckets.pop(key, None) or TokenBucket(count, count / rate.seconds, now)
        # A reload may have changed the setting.
        bucket.capacity, bucket.per_second = count, count / rate.seconds
        if buckets:
            oldest_key, oldest = next(iter(buckets.items()))
            if len(buckets) >= MOST_BUCKETS or oldest.tokens(now) == oldest.capacity:
                del buckets[oldest_key]
        buckets[key] = bucket
        return bucket
