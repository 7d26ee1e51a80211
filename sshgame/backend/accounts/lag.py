"""A connection's lag: the time for a move to reach its screen, and for the answer to come back.

The server measures it, and the client only answers. A client that answers late on purpose gains
at most MOST_SECONDS a move, and never more than the move took.
"""

import math
from collections import deque
from collections.abc import Awaitable, Callable

from sshgame.backend.core.context import Context
from sshgame.backend.core.work.work import Work

MOST_SECONDS = 1.0
SECONDS_BETWEEN_PINGS = 5.0
SAMPLES = 3


class LagMeter:
    def __init__(self, context: Context, work: Work) -> None:
        self.ping: Callable[[], Awaitable[None]] | None = None
        """Returns when the client has answered. Without it there is no lag to give back."""
        self._context = context
        self._work = work
        self._samples: deque[float] = deque(maxlen=SAMPLES)
        self._next_ping_at = -math.inf

    @property
    def seconds(self) -> float:
        """The least of the latest round trips, so that one hiccup does not pay for many moves."""
        return min(*self._samples, MOST_SECONDS) if self._samples else 0.0

    def measure(self) -> None:
        """Take a sample in the background, unless one is recent or on its way."""
        if self.ping and self._context.system_clock.monotonic() >= self._next_ping_at:
            self._next_ping_at = math.inf
            self._context.tasks.spawn(self._sample(self.ping))

    async def _sample(self, ping: Callable[[], Awaitable[None]]) -> None:
        clock = self._context.system_clock
        sent_at = clock.monotonic()
        async with self._work.cancellable():
            await ping()
        self._samples.append(clock.monotonic() - sent_at)
        self._next_ping_at = sent_at + SECONDS_BETWEEN_PINGS
