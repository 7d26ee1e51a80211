"""Talk in the lobby, in a competition or among watchers. A program is sent none until it asks."""

from functools import partial

from msgspec import Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import Message, Seconds
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.talk import talk
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.news import TalkKind
from sshgame.backend.talk.places import kind_of
from sshgame.backend.talk.talk import TalkListener


class Line(Struct, frozen=True, kw_only=True):
    kind: TalkKind
    name: str | None
    bot: bool
    text: str
    at: Seconds


class TalkMessage(Message, frozen=True):
    lines: list[Line]
    code: str | None
    match: str | None


class SaidMessage(Message, frozen=True):
    pass


class _Listening(dict[str, TalkListener]):
    """One for each kind of place."""

    def stop(self) -> None:
        for listener in self.values():
            listener.stop()


class InPlace(Request, frozen=True, kw_only=True):
    code: str | None = None
    match: str | None = None

    async def find_talk(self, client: ApiClient) -> tuple[talk.Talk, TalkMessage]:
        """Also return a message that names the place, and has no lines."""
        session = client.session
        if self.code is not None and self.match is not None:
            raise Refusal(RefusalCode.MALFORMED, "Give a code or a match, and not both.")
        if self.code is not None:
            found = await session.use(Competitions).find(self.code)
            return session.use(Competitions).talk(found), TalkMessage([], found.summary.code, None)
        if self.match is not None:
            handle = await client.find_handle(self.match)
            return session.use(talk.Talk).of_watchers(handle), TalkMessage([], None, handle.id)
        return session.use(talk.Talk), TalkMessage([], None, None)


class Say(InPlace, frozen=True):
    text: str

    async def answer(self, client: ApiClient) -> Message:
        source, _ = await self.find_talk(client)
        await source.say(self.text)
        return SaidMessage()


class Talk(InPlace, frozen=True):
    listen: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        source, empty = await self.find_talk(client)
        lines = await source.read()
        listening, kind = client.kept(_Listening), kind_of(source.feed.place)
        if not listening:
            client.on_close.callback(listening.stop)
        if kind in listening:
            listening[kind].stop()
        listening[kind] = TalkListener(source)
        if self.listen:
            listening[kind].start(partial(_pass_on, client, empty))
        return _message(empty, lines)


def _pass_on(client: ApiClient, empty: TalkMessage, lines: list[TalkLine]) -> None:
    # Others' talk must not fill the buffer of a program that reads slowly, and so end it.
    if not client.stream.channel.congested:
        client.send(_message(empty, lines))


def _message(empty: TalkMessage, lines: list[TalkLine]) -> TalkMessage:
    shown = [
        Line(kind=line.kind, name=line.name, bot=line.bot, text=line.text, at=line.at)
        for line in lines
    ]
    return TalkMessage(shown, empty.code, empty.match)
