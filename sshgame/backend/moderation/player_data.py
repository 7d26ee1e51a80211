"""A player's sanctions and reports as stored data, and how long a closed report is kept."""

from sshgame.backend.accounts.player_data import PlayerData, declare, erase_if_unused_guest
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.records import Record
from sshgame.backend.moderation import queries
from sshgame.backend.moderation.bans import ban_record
from sshgame.backend.moderation.evidence import report_record
from sshgame.backend.moderation.reports import REPORTS
from sshgame.backend.visibility import bans, sanctions
from sshgame.dates import timestamp
from sshgame.durations import DAY
from sshgame.store import Transaction


@CLEAN_UP.subscribe
def _remove_old_reports(tx: Transaction, txc: TransactionContext) -> None:
    before = txc.system_clock.wall(tx) - REPORTS.kept_days * DAY
    for player_id in queries.remove_closed(tx, before):
        erase_if_unused_guest(tx, player_id)


def _erase(tx: Transaction, player_id: int) -> None:
    """An open report of the player stays: see evidence.py."""
    sanctions.leave_on_keys(tx, player_id)
    tx.run("DELETE FROM reports WHERE reported_id = ? AND closed_at IS NOT NULL", player_id)
    tx.run("UPDATE reports SET reporter_id = NULL, reason = '' WHERE reporter_id = ?", player_id)


def _bans(tx: Transaction, player_id: int, wall: float) -> list[Record]:
    subjects = {(bans.KEY, key.fingerprint) for key in players.keys_of(tx, player_id)}
    subjects.add((bans.ACCOUNT, str(player_id)))
    in_force = bans.in_force(tx, wall)
    return [ban_record(tx, ban) for ban in in_force if (ban.kind, ban.subject) in subjects]


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    """Who reported the player is those others' secret."""
    return {
        "bans": _bans(tx, player_id, wall),
        "reports": [
            {
                "player": row.reported,
                "match": row.match_id,
                "reason": row.reason,
                "made": timestamp(row.made_at),
                "closed": timestamp(row.closed_at),
            }
            for row in queries.made_by(tx, player_id)
        ],
    }


def _for_operator(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "bans": _bans(tx, player_id, wall),
        "name_held": sanctions.given_name(tx, player_id) is not None,
        "reports_against": [report_record(each) for each in queries.against(tx, player_id)],
        "reports_made": [report_record(each) for each in queries.made_by(tx, player_id)],
    }


declare(
    PlayerData(
        name="moderation",
        handled=["reports.reporter_id", "reports.reported_id"],
        erase=_erase,
        merge=queries.inherit,
        export=_export,
        for_operator=_for_operator,
        keeps_guest=["reports.reporter_id", "reports.reported_id"],
    )
)
