"""Deleting what has expired, or has been kept for as long as the settings allow."""

from sshgame.backend.accounts.queries import players, recovery_codes
from sshgame.backend.competition.queries import competitions
from sshgame.backend.core.context import LOBBY_LOCK, TransactionContext
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.lobby.seeks import notify_of_refusal
from sshgame.backend.match.queries import matches
from sshgame.backend.moderation.queries import bans, reports
from sshgame.backend.moderation.reports import CLOSED_REPORTS_KEPT_DAYS
from sshgame.backend.notices import queries as notices
from sshgame.backend.notices.giving import NOTICES_KEPT_DAYS
from sshgame.backend.puzzle.records import remove_old_puzzles
from sshgame.backend.talk import queries as talk
from sshgame.backend.talk.feed import LINES_KEPT, TALK_KEPT_DAYS
from sshgame.durations import DAY
from sshgame.store import Transaction

LASTING_SEEK_DAYS = 14
MATCHES_REMOVED_AT_ONCE = 100
COMPETITIONS_REMOVED_AT_ONCE = 20
UNPLAYED_COMPETITION_DAYS = 7


def remove_expired(tx: Transaction, txc: TransactionContext) -> bool:
    """Remove old bans, codes, reports, addresses, seeks and matches. Return whether all went."""
    tx.lock(LOBBY_LOCK)
    settings, wall = txc.settings, txc.system_clock.wall(tx)
    bans.remove_expired(tx, wall)
    recovery_codes.remove_expired(tx, wall)
    remove_old_puzzles(tx, wall)
    notices.remove_older(tx, wall - NOTICES_KEPT_DAYS * DAY)
    for player_id in reports.remove_closed(tx, wall - CLOSED_REPORTS_KEPT_DAYS * DAY):
        players.remove_if_unused_guest(tx, player_id)
    for player_id in talk.remove_old(tx, wall - TALK_KEPT_DAYS * DAY, LINES_KEPT):
        players.remove_if_unused_guest(tx, player_id)
    players.forget_addresses(tx, wall - settings.keep_addresses_days * DAY)
    for seek in seeks.lasting_before(tx, txc.play_time - LASTING_SEEK_DAYS * DAY):
        seeks.remove(tx, seek)
        if seek.target_id:
            notify_of_refusal(tx, txc, seek, "did not answer")
    before = wall - settings.keep_matches_days * DAY if settings.keep_matches_days else 0
    unplayed_before = wall - UNPLAYED_COMPETITION_DAYS * DAY
    competitions.remove_finished(tx, before, unplayed_before, COMPETITIONS_REMOVED_AT_ONCE)
    if not settings.keep_matches_days:
        return True
    removed, their_players = matches.remove_finished(tx, before, MATCHES_REMOVED_AT_ONCE)
    for player_id in their_players:
        players.remove_if_unused_guest(tx, player_id)
    return removed < MATCHES_REMOVED_AT_ONCE
