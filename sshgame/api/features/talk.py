"""The lobby's talk. A program is sent none until it asks."""

from functools import partial

from msgspec import Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import Message, Seconds
from sshgame.backend.talk import talk
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.news import TalkKind
from sshgame.backend.talk.talk import TalkListener


class Line(Struct, frozen=True, kw_only=True):
    kind: TalkKind
    name: str | None
    bot: bool
    text: str
    at: Seconds


class TalkMessage(Message, frozen=True):
    lines: list[Line]


class SaidMessage(Message, frozen=True):
    pass


class _Listening:
    listener: TalkListener | None = None


class Say(Request, frozen=True):
    text: str

    async def answer(self, client: ApiClient) -> Message:
        await client.session.use(talk.Talk).say(self.text)
        return SaidMessage()


class Talk(Request, frozen=True):
    listen: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        lobby_talk, listening = client.session.use(talk.Talk), client.kept(_Listening)
        lines = await lobby_talk.read()
        if listening.listener is None:
            listening.listener = TalkListener(lobby_talk)
            client.on_close.callback(listening.listener.stop)
        listening.listener.stop()
        if self.listen:
            listening.listener.start(partial(_pass_on, client))
        return _message(lines)


def _pass_on(client: ApiClient, lines: list[TalkLine]) -> None:
    # Others' talk must not fill the buffer of a program that reads slowly, and so end it.
    if not client.stream.channel.congested:
        client.send(_message(lines))


def _message(lines: list[TalkLine]) -> TalkMessage:
    return TalkMessage(
        [
            Line(kind=line.kind, name=line.name, bot=line.bot, text=line.text, at=line.at)
            for line in lines
        ]
    )
