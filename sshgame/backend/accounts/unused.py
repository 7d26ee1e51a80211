"""The quota of new accounts, and the removal of those that came once and did nothing."""

from sshgame.backend.accounts import player_data
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.durations import DAY, HOUR
from sshgame.store import Transaction

ACCOUNTS = Quota(
    "accounts",
    (Rate(lambda limits: limits.new_accounts_per_hour, HOUR, Per.ADDRESS),),
    kept_days=90,
    size=600,
)
"""An account that is used in any way is kept for ever."""

REMOVED_AT_ONCE = 100


def mark_unused(tx: Transaction, player_id: int, wall: float) -> None:
    tx.insert("unused_accounts", (player_id, wall))


def mark_used(tx: Transaction, player_id: int) -> None:
    tx.run("DELETE FROM unused_accounts WHERE player_id = ?", player_id)


@CLEAN_UP.subscribe
def _remove_unused_accounts(tx: Transaction, txc: TransactionContext) -> bool:
    unused = tx.column(
        "SELECT player_id FROM unused_accounts u WHERE made_at < ?"
        " AND NOT EXISTS (SELECT 1 FROM sessions WHERE player_id = u.player_id) LIMIT ?",
        txc.system_clock.wall(tx) - ACCOUNTS.kept_days * DAY,
        REMOVED_AT_ONCE,
    )
    for player_id in unused:
        player_data.erase(tx, player_id)
    return len(unused) == REMOVED_AT_ONCE


player_data.declare(
    player_data.PlayerData(
        name="unused accounts",
        deleted=["unused_accounts.player_id"],
        merge=lambda tx, heir_id, _player_id: mark_used(tx, heir_id),
        export=None,
    )
)
