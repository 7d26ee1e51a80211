"""The operator's limits on programs."""

from sshgame.backend.accounts.queries import bots
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.config import Settings
from sshgame.store import Transaction

BOTS_ARE_OFF = "This server does not let programs play."


def check_bot_may_enter(tx: Transaction, settings: Settings, *, has_live_match: bool) -> None:
    """Raise Refusal if bots are off or too many. The limit keeps none from a match in play."""
    if not settings.bots:
        raise Refusal(RefusalCode.FORBIDDEN, BOTS_ARE_OFF)
    limit = settings.limits.bot_connections
    if limit and not has_live_match and bots.count_connected(tx) >= limit:
        raise Refusal(RefusalCode.LIMIT, f"This server has its limit of bots ({limit}) connected.")
