"""Ending other people's sessions, on whichever server they are. Callers hold LOBBY_LOCK."""

from sshgame.backend.accounts.queries import sessions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.moderation.queries import operator
from sshgame.backend.moderation.targets import ModerationTarget
from sshgame.store import Transaction


def dismiss_sessions(tx: Transaction, target: ModerationTarget, farewell: str) -> int:
    """End every session that the target covers, and return how many there were."""
    covered = [each.session for each in operator.connected(tx) if target.covers(each.session)]
    for session in covered:
        sessions.dismiss(tx, session, farewell)
    return len(covered)


def kick(tx: Transaction, target: ModerationTarget, reason: str) -> int:
    """Return how many sessions were ended. Raises Refusal if there were none."""
    farewell = "The operator disconnected you" + (f": {reason}" if reason else ".")
    ended = dismiss_sessions(tx, target, farewell)
    if not ended:
        raise Refusal(RefusalCode.NOT_FOUND, f"{target.label} is not connected.")
    return ended
