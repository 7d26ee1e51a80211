"""Challenging one player by name."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate, Share
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import (
    Challenged,
    SeekKind,
    new_seek,
    play_yourself_hint,
    post_seek,
)
from sshgame.backend.match.eligibility import pair_is_at_limit
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.visibility.rule import invisible_among, read_viewer
from sshgame.durations import MINUTE
from sshgame.store import Transaction

CHALLENGES = Quota(
    "challenges to that player",
    (Rate(6, MINUTE, Per.PLAYER), Rate(60, 10 * MINUTE, Per.ADDRESS)),
    Share(pool=100, per_address=40),
    kept_days=14,
)
"""All of it is counted for each player challenged, since each challenge rings their bell."""


def post_challenge(
    tx: Transaction,
    txc: TransactionContext,
    caller: Caller,
    name: str,
    config: MatchConfig,
    *,
    rated: bool = False,
    rematch_of: str | None = None,
) -> SeekRow:
    """Store and return the challenge. Raises Refusal if that player cannot be challenged.

    It is not rated if these two have had their rated matches for the day.
    """
    target = players.by_name_key(tx, name_key(name))
    if target is None:
        raise Refusal(RefusalCode.NOT_FOUND, "No account has that name. A guest needs a room code.")
    seek = new_seek(tx, txc, caller, SeekKind.CHALLENGE, config, rated=rated)
    if target.id == seek.player_id:
        raise Refusal(
            RefusalCode.ILLEGAL, f"That is your own name. {play_yourself_hint(txc, caller)}"
        )
    if not read_viewer(tx, seek.player_id).sees(target.id):
        raise Refusal(RefusalCode.FORBIDDEN, f"{target.name} cannot be challenged.")
    is_here = sessions.of_player(tx, target.id) and not invisible_among(tx, [target.id])
    if not (config.clock.slow or is_here):
        raise Refusal(RefusalCode.NOT_FOUND, f"{target.name} is not here now. Try a slow game.")
    origins = [row.origin for row in queries.involving(tx, target.id) if row.target_id == target.id]
    full = f"{target.name} has too many challenges waiting."
    CHALLENGES.check_share(txc.settings.limits, caller.work.owner, origins, full)
    if rated and pair_is_at_limit(tx, seek.player_id, target.id, txc.system_clock.wall(tx)):
        seek = seek._replace(rated=0)
    seek = seek._replace(target_id=target.id, target_name=target.name, rematch_of=rematch_of)
    post_seek(tx, txc, seek)
    if rematch_of is None:
        fact = Challenged(config.stored(), bool(seek.rated), bool(seek.bot))
        give_notice(tx, txc, target.id, str(seek.id), fact, other_id=seek.player_id)
    return seek
