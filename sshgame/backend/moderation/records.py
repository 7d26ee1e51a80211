"""Reports and bans as the operator reads them: plain data, ready for JSON."""

import re

from sshgame.backend.accounts.queries import players
from sshgame.backend.core.codes import read_match_id
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record
from sshgame.backend.match.model.summary import player_in_seat
from sshgame.backend.match.queries import matches
from sshgame.backend.moderation.queries import reports
from sshgame.backend.moderation.queries.reports import ReportRow
from sshgame.backend.talk import queries as talk
from sshgame.backend.visibility import bans
from sshgame.dates import timestamp
from sshgame.store import Transaction
from sshgame.text import sanitize

TALK_LINES_SHOWN = 100


def ban_record(tx: Transaction, ban: bans.BanRow) -> Record:
    player = players.by_id(tx, int(ban.subject)) if ban.kind == bans.ACCOUNT else None
    return {
        "kind": ban.kind,
        "target": player.name if player else ban.subject,
        "until": timestamp(ban.expires_at),
        "reason": ban.reason,
    }


def report_record(report: ReportRow) -> Record:
    return {
        "report": report.number,
        "player": report.reported,
        "player_id": str(report.reported_id),
        "by": report.reporter,
        "by_id": str(report.reporter_id) if report.reporter_id else None,
        "match": report.match_id,
        "reason": report.reason,
        "made": timestamp(report.made_at),
        "closed": timestamp(report.closed_at),
    }


def find_report(tx: Transaction, typed: str) -> ReportRow:
    """Find by its number, or by its match's id. Raises Refusal if there is none."""
    text = sanitize(typed[:200])
    if number := re.fullmatch("#?([0-9]{1,9})", text):
        report = reports.by_number(tx, int(number[1]))
    else:
        report = reports.latest_of_match(tx, read_match_id(text))
    if report is None:
        raise Refusal(
            RefusalCode.NOT_FOUND,
            f'No report has the number or the match "{text}". See: sshgame admin reports --all',
        )
    return report


def chat_record(tx: Transaction, report: ReportRow) -> Record:
    """Return the report with both players' lines, muted ones included. No set-up is shown."""
    match = matches.load(tx, report.match_id) if report.match_id else None
    lines = []
    if match:
        names = [player_in_seat(seat).name for seat in match.seats]
        lines = [{"name": names[line.seat], "text": line.text} for line in match.chat if line.text]
    said_in_lobby = [
        {"text": row.text, "at": timestamp(row.said_at)}
        for row in talk.said_by(tx, report.reported_id, report.made_at, TALK_LINES_SHOWN)
    ]
    game = match.header.game if match else None
    return report_record(report) | {"game": game, "chat": lines, "talk": said_in_lobby}
