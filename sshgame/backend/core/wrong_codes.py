"""The limit on guessing room, link and resume codes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sshgame.addresses import address_group
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.rate_limits.rate_limiter import RateLimiter

log = logging.getLogger(__name__)


class WrongCodeLimit:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._limiter = RateLimiter(60)

    @contextmanager
    def attempt(self, address: str) -> Iterator[None]:
        """Wrap a use of a code. It counts against the address if it is refused as NOT_FOUND.

        Raises Refusal at once if the address has had too many wrong codes in the last minute.
        """
        limits = self._context.settings.limits
        group = address_group(address, limits.exempt_addresses)
        now = self._context.system_clock.monotonic()
        if not self._limiter.take(group, limits.wrong_codes_per_minute, now):
            raise Refusal(
                RefusalCode.LIMIT, "Too many wrong codes from your address. Wait a minute."
            )
        try:
            yield
        except Refusal as refusal:
            if refusal.code is RefusalCode.NOT_FOUND:
                log.warning("wrong_code", extra={"fields": {"address": address}})
            else:
                self._limiter.give_back(group)
            raise
        self._limiter.give_back(group)
