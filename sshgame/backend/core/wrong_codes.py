"""The limit on guessing room, link and resume codes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sshgame.addresses import address_group
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.durations import MINUTE

log = logging.getLogger(__name__)

TOO_MANY = "Too many wrong codes from your address. Wait a minute."
WRONG_CODES = Quota(
    "wrong codes", (Rate(lambda limits: limits.wrong_codes_per_minute, MINUTE, Per.ADDRESS),)
)


@contextmanager
def code_attempt(context: Context, address: str) -> Iterator[None]:
    """Wrap a use of a code. It counts against the address if it is refused as NOT_FOUND.

    Raises Refusal at once after too many wrong codes, from an exempt address too.
    """
    owner = WorkOwner(address_group(address, exempt=()), 0, 0)
    if context.quotas.objection(WRONG_CODES, owner):
        raise Refusal(RefusalCode.LIMIT, TOO_MANY)
    try:
        yield
    except Refusal as refusal:
        # Not in advance, or many right codes at once would be refused. Many wrong ones at
        # once leave a debt, so the rate holds.
        if refusal.code is RefusalCode.NOT_FOUND:
            context.quotas.count(WRONG_CODES, owner)
            log.warning("wrong_code", extra={"fields": {"address": address}})
        raise
