"""Blocking and reporting other players."""

from sshgame.api.client import ApiClient, Request
from sshgame.api.features.match import InMatch, actions
from sshgame.api.protocol import Message
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.people.people import People
from sshgame.games.json_types import Count


class BlockedMessage(Message, frozen=True):
    name: str


class UnblockedMessage(Message, frozen=True):
    name: str


class ReportedMessage(Message, frozen=True):
    report: Count


class Block(InMatch, frozen=True):
    name: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        if self.name is not None:
            return BlockedMessage(await client.session.use(People).block(self.name))
        handle = await client.find_handle(self.match)
        await handle.block()
        await client.session.refresh()
        return actions(handle)


class Unblock(Request, frozen=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        return UnblockedMessage(await client.session.use(People).unblock_by_name(self.name))


class Report(Request, frozen=True):
    reason: str
    match: str | None = None
    name: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        reports = client.session.use(Reports)
        if self.name is not None:
            if self.match is not None:
                raise Refusal(RefusalCode.MALFORMED, "To report, give a match or a name, not both.")
            return ReportedMessage(await reports.report_player(self.name, self.reason))
        match_id = client.last_begun if self.match is None else self.match
        if match_id is None:
            raise Refusal(
                RefusalCode.NOT_FOUND, "This connection has no match. Give one, or a name."
            )
        return ReportedMessage(await reports.report_opponent(match_id, self.reason))
