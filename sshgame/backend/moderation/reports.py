"""Reporting another player to the operator, and the limits on it."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.codes import read_match_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate, Share, origin_of
from sshgame.backend.match.actions import player_to_report
from sshgame.backend.match.queries import match_lists
from sshgame.backend.moderation import queries
from sshgame.backend.people.lookup import player_named
from sshgame.durations import DAY
from sshgame.store import Transaction
from sshgame.text import sanitize

log = logging.getLogger(__name__)

MAX_REASON_LENGTH = 300
REPORTS_PER_PLAYER_A_DAY = 10
REPORTS = Quota(
    "reports",
    (Rate(100, DAY, Per.ADDRESS, "Too many reports from your address. Try again later."),),
    Share(pool=5000, per_address=400),
    kept_days=90,
    size=600,
)
"""A report's lifetime begins when it is closed."""

REPORT_NOTICE = (
    "The operator will see your name and your reason, and can read the chat of your match "
    "and the lobby's. The other player is not told."
)
REPORT_SENT = "Your report has gone to the operator."


class _Subject(NamedTuple):
    player_id: int
    match_id: str | None


class Reports:
    """Each method returns the report's number, and raises Refusal at a limit or for a repeat."""

    def __init__(self, caller: Caller) -> None:
        self._context = caller.context
        self._caller = caller

    async def report_opponent(self, match_id: str, reason: str) -> int:
        """Report one's opponent in this match, finished or not. Refused for a computer."""
        own_id = self._caller.player.id
        return await self._report(lambda tx: _opponent_in(tx, own_id, match_id), reason)

    async def report_player(self, name: str, reason: str) -> int:
        """Report a player, with one's latest match against them. Refused for an unknown name."""
        own_id = self._caller.player.id
        return await self._report(lambda tx: _player_named(tx, own_id, name), reason)

    async def _report(self, find: Callable[[Transaction], _Subject], typed: str) -> int:
        caller, reason = self._caller, _clean_reason(typed)
        subject = await caller.work.look_up(find)
        with self._context.quotas.spend(REPORTS, caller.work.owner):
            number, name = await caller.transact(
                lambda tx, txc: _store(tx, txc, caller, subject, reason)
            )
        # The reason stays out of the log, from which it could never be erased.
        fields = {
            "report": number,
            "player": name,
            "by": caller.player.name,
            "match": subject.match_id,
        }
        log.info("reported", extra={"fields": fields})
        return number


def _clean_reason(typed: str) -> str:
    reason = sanitize(typed)
    if not reason:
        raise Refusal(RefusalCode.MALFORMED, "Say in a few words what happened.")
    if len(reason) > MAX_REASON_LENGTH:
        raise Refusal(RefusalCode.LIMIT, f"A reason has at most {MAX_REASON_LENGTH} characters.")
    return reason


def _opponent_in(tx: Transaction, own_id: int, match_id: str) -> _Subject:
    match = match_lists.by_id(tx, read_match_id(match_id))
    if match is None:
        raise Refusal(RefusalCode.NOT_FOUND, "There is no match with that id.")
    own = next((row for row in match.seats if row.player_id == own_id), None)
    if own is None:
        raise Refusal(RefusalCode.FORBIDDEN, "You did not play in that match. Report by name.")
    return _Subject(player_to_report(match.seats[1 - own.seat]), match.header.id)


def _player_named(tx: Transaction, own_id: int, name: str) -> _Subject:
    player = player_named(tx, name)
    return _Subject(player.id, queries.latest_match_between(tx, own_id, player.id))


def _store(
    tx: Transaction, txc: TransactionContext, caller: Caller, subject: _Subject, reason: str
) -> tuple[int, str]:
    """Return the report's number, and the name of the player in it."""
    own_id, owner = caller.player.id, caller.work.owner
    if subject.player_id == own_id:
        raise Refusal(RefusalCode.ILLEGAL, "You cannot report yourself.")
    reported = players.by_id(tx, subject.player_id)
    if reported is None:
        raise Refusal(RefusalCode.NOT_FOUND, "That account no longer exists.")
    wall, earlier = txc.system_clock.wall(tx), queries.made_by(tx, own_id)
    for report in earlier:
        if report.closed_at is None and (report.reported_id, report.match_id) == subject:
            raise Refusal(
                RefusalCode.ILLEGAL, f"The operator has your report of {reported.name} already."
            )
    if sum(report.made_at > wall - DAY for report in earlier) >= REPORTS_PER_PLAYER_A_DAY:
        raise Refusal(
            RefusalCode.LIMIT, f"A player may make {REPORTS_PER_PLAYER_A_DAY} reports a day."
        )
    full = "Too many reports wait for the operator. You can block the player."
    origins = tx.column("SELECT origin FROM reports WHERE closed_at IS NULL")
    REPORTS.check_share(txc.settings.limits, owner, origins, full)
    number = queries.add(tx, own_id, reported, subject.match_id, reason, origin_of(owner), wall)
    return number, reported.name
