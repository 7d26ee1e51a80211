"""Answering the requests that need no seat: reports, unblocking, linking, and one's own data."""

from typing import Any

from sshgame.api import messages, requests
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session


async def answer_account_request(
    session: Session, request: requests.AccountRequest, latest_match: str | None
) -> messages.Message:
    """Return the answer. Raises Refusal."""
    match request:
        case requests.Report():
            return messages.ReportedMessage(await _report(session, request, latest_match))
        case requests.Unblock():
            return messages.UnblockedMessage(await _unblock(session, request.name))
        case requests.Data():
            return messages.DataMessage(await _own_data(session, request.match))
        case requests.Link(preview=True):
            return messages.PreviewMessage(await session.account.link_consequences(request.code))
        case requests.Link():
            await session.account.link(request.code)
            return messages.LinkedMessage(
                session.player.name, [each.id for each in session.matches]
            )


async def _report(session: Session, request: requests.Report, latest_match: str | None) -> int:
    if request.name is not None:
        if request.match is not None:
            raise Refusal(RefusalCode.MALFORMED, "To report, give a match or a name, not both.")
        return await session.reports.report_player(request.name, request.reason)
    match_id = latest_match if request.match is None else request.match
    if match_id is None:
        raise Refusal(RefusalCode.NOT_FOUND, "This connection has no match. Give one, or a name.")
    return await session.reports.report_opponent(match_id, request.reason)


async def _own_data(session: Session, match_id: str | None) -> dict[str, Any]:
    account = session.account
    if match_id is None:
        return {**await account.data(), "matches": await session.history.match_ids()}
    if record := await session.history.data_of_match(match_id.strip().lower()):
        return record
    raise Refusal(RefusalCode.NOT_FOUND, "You have no seat in a match with that id.")


async def _unblock(session: Session, typed: str) -> str:
    for player_id, name in (await session.people.blocked()).items():
        if name.casefold() == typed.strip().casefold():
            await session.people.unblock(player_id)
            return name
    raise Refusal(RefusalCode.NOT_FOUND, "You block nobody of that name.")
