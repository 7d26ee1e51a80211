"""Reports as the operator reads them, and what an open one keeps of a deleted account."""

import re

import msgspec

from sshgame.backend.accounts.hooks import ERASING
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.codes import read_match_id
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record
from sshgame.backend.match.model.summary import player_in_seat
from sshgame.backend.match.queries import matches
from sshgame.backend.match.queries.matches import StoredMatch
from sshgame.backend.moderation import queries
from sshgame.backend.moderation.queries import ReportRow
from sshgame.backend.talk.places import kind_of
from sshgame.backend.talk.queries import said_by
from sshgame.dates import timestamp
from sshgame.store import Transaction
from sshgame.text import sanitize

TALK_LINES_SHOWN = 100


def report_record(report: ReportRow) -> Record:
    return {
        "report": report.number,
        "player": report.reported,
        "player_id": str(report.reported_id),
        "name_then": report.name_then,
        "deleted": report.evidence is not None,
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
        report = queries.by_number(tx, int(number[1]))
    else:
        report = queries.latest_of_match(tx, read_match_id(text))
    if report is None:
        raise Refusal(
            RefusalCode.NOT_FOUND,
            f'No report has the number or the match "{text}". See: sshgame admin reports --all',
        )
    return report


class _Evidence(msgspec.Struct):
    """The reported player's own part."""

    keys: list[str]
    chat: dict[int, str]
    """By each line's place in the match's chat."""
    talk: list[Record]


def _gather(tx: Transaction, report: ReportRow, match: StoredMatch | None) -> _Evidence:
    own_id = report.reported_id
    said = said_by(tx, own_id, report.made_at, TALK_LINES_SHOWN)
    return _Evidence(
        keys=[key.fingerprint for key in players.keys_of(tx, own_id)],
        chat={
            number: line.text
            for number, line in enumerate(match.chat if match else ())
            if match and match.seats[line.seat].player_id == own_id
        },
        talk=[
            {"text": row.text, "at": timestamp(row.said_at), "where": kind_of(row.place)}
            for row in said
        ],
    )


def _match_of(tx: Transaction, report: ReportRow) -> StoredMatch | None:
    return matches.load(tx, report.match_id) if report.match_id else None


@ERASING.subscribe
def _keep_evidence(tx: Transaction, player_id: int) -> None:
    for report in queries.against(tx, player_id):
        if report.closed_at is None:
            kept = msgspec.json.encode(_gather(tx, report, _match_of(tx, report))).decode()
            tx.run("UPDATE reports SET evidence = ? WHERE number = ?", kept, report.number)


def chat_record(tx: Transaction, report: ReportRow) -> Record:
    """Return the report with both players' lines, muted ones included. No set-up is shown."""
    match = _match_of(tx, report)
    if report.evidence:
        own = msgspec.json.decode(report.evidence, type=_Evidence)
    else:
        own = _gather(tx, report, match)
    lines = []
    for number, line in enumerate(match.chat if match else ()):
        if number in own.chat:
            lines.append({"name": report.reported, "text": own.chat[number]})
        elif match and line.text:
            lines.append({"name": player_in_seat(match.seats[line.seat]).name, "text": line.text})
    owners = (players.by_key(tx, key) for key in own.keys)
    return report_record(report) | {
        "game": match.header.game if match else None,
        "chat": lines,
        "talk": own.talk,
        "keys": own.keys,
        "back_as": sorted({each.name for each in owners if each and each.id != report.reported_id}),
    }
