"""How fast matches may be asked for, and what they add to the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.durations import MINUTE

MATCHES = Quota(
    "matches",
    (
        Rate(30, MINUTE, Per.PLAYER, "You are beginning matches too fast. Wait a few seconds."),
        Rate(
            600, 10 * MINUTE, Per.ADDRESS, "Too many new matches from your address. Wait a minute."
        ),
    ),
    size=1000,
)
"""Each seek, room, challenge, acceptance and rematch counts. upkeep.py has the lifetimes."""

LEAST_FREE_BYTES = 50_000_000
"""With less on the database's disk no match begins, so that those in play can finish."""


def action_size(text_bytes: int) -> int:
    """Return what a move or a line of chat takes in the database, whose pages are partly empty."""
    return 25 + text_bytes * 3 // 2


@asynccontextmanager
async def asking_for_match(caller: Caller) -> AsyncIterator[None]:
    """Count a request that may lead to a match. Past the quota a person is refused; a bot waits."""
    quotas, work = caller.context.quotas, caller.work
    if work.owner.exempt:
        yield
        return
    if caller.bot:
        await quotas.wait_for(MATCHES, work, bot=True)
    with quotas.spend(MATCHES, work.owner):
        yield
