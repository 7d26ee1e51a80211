"""A player's name, linking their keys, and their own data."""

from typing import Any

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import Message
from sshgame.backend.core.errors import Refusal, RefusalCode


class RenamedMessage(Message, frozen=True):
    name: str


class LinkedMessage(Message, frozen=True):
    name: str
    matches: list[str]


class PreviewMessage(Message, frozen=True):
    text: str


class DataMessage(Message, frozen=True):
    data: dict[str, Any]


class Rename(Request, frozen=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        await client.session.account.rename(self.name)
        return RenamedMessage(client.session.player.name)


class Link(Request, frozen=True):
    code: str
    preview: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        session = client.session
        if self.preview:
            return PreviewMessage(await session.account.link_consequences(self.code))
        await session.account.link(self.code)
        return LinkedMessage(session.player.name, [match.id for match in session.matches])


class Data(Request, frozen=True):
    match: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        history = client.session.history
        if self.match is None:
            data = await client.session.account.data()
            return DataMessage(data | {"matches": await history.match_ids()})
        if record := await history.data_of_match(self.match.strip().lower()):
            return DataMessage(record)
        raise Refusal(RefusalCode.NOT_FOUND, "You have no seat in a match with that id.")
