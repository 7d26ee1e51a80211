"""One program's connection, and the base of its requests.

A request is a subclass of `Request` with an `answer` method, in any file of features/.
"""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from sshgame.api.protocol import Message, decode, encode, malformed
from sshgame.api.views import changes
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import Hook
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.events import (
    Announcement,
    Displaced,
    MatchBegan,
    ServiceChanged,
    SessionEnded,
    SessionEvent,
)
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.games import quoted
from sshgame.lineio.conversation import Conversation
from sshgame.lineio.stream import LineStream
from sshgame.text import sanitize

FINISHED_SEATS_KEPT = 4
"""A seat outlasts its match, for a last word and a rematch."""

T = TypeVar("T")

REQUESTS: dict[str, type["Request"]] = {}
"""By their `type`, which is the class's name in small letters."""

ON_GREETING = Hook[Callable[["ApiClient"], None]]()
"""Just after `hello`."""

ON_EVENT = Hook[Callable[["ApiClient", SessionEvent], None]]()


class Request(Struct, frozen=True, kw_only=True, tag=str.lower):
    def __init_subclass__(cls) -> None:
        if "answer" in vars(cls):
            REQUESTS[cls.__name__.lower()] = cls

    async def answer(self, client: "ApiClient") -> Message | None:
        """Do what is asked, and return what to send. Raises Refusal."""
        raise NotImplementedError


class HelloMessage(Message, frozen=True, kw_only=True):
    protocol: Literal[1]
    name: str
    matches: list[str]
    resume_code: str | None


class ErrorMessage(Message, frozen=True):
    code: RefusalCode
    message: str


class DisplacedMessage(Message, frozen=True):
    match: str


class NoticeMessage(Message, frozen=True):
    text: str


class ServiceMessage(Message, frozen=True):
    available: bool
    text: str


class EndedMessage(Message, frozen=True):
    reason: str


def read_request(line: bytes) -> Request:
    """Raises Refusal."""
    fields = decode(line)
    name = fields["type"]
    if name not in REQUESTS:
        types = ", ".join(sorted(REQUESTS))
        raise malformed(f"There is no type {quoted(name)}. The types are {types}.")
    try:
        return msgspec.convert(fields, REQUESTS[name])
    except msgspec.ValidationError as error:
        raise malformed(f"In {name}: {error}.") from None


class ApiClient(Conversation):
    def __init__(self, channel: Channel, session: Session) -> None:
        super().__init__(LineStream(channel, session.settings, person=False), session)
        self.last_begun: str | None = None
        """The match that a request means, if it names none."""
        self.on_close = ExitStack()
        self._kept: dict[type, Any] = {}
        self._finished: list[MatchHandle] = []
        self._following_series: set[str] = set()
        """The ids of watched matches whose rematches are wanted."""

    def kept(self, kind: type[T]) -> T:
        """Return this connection's one `kind()`, in which a feature keeps what it must remember."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        value: T = self._kept[kind]
        return value

    def send(self, *messages: Message) -> None:
        self.stream.write(map(encode, messages))

    async def run(self) -> None:
        with self.on_close:
            await super().run()

    async def begin(self) -> None:
        session = self.session
        matches = [match.id for match in session.matches]
        self.send(
            HelloMessage(
                protocol=1,
                name=session.player.name,
                matches=matches,
                resume_code=session.resume_code,
            )
        )
        for subscriber in ON_GREETING:
            subscriber(self)
        self.listen()

    async def answer(self, line: bytes) -> None:
        line = line.removeprefix(BOM_UTF8).strip()
        if line and (message := await read_request(line).answer(self)):
            self.send(message)

    def refuse(self, refusal: Refusal) -> None:
        self.send(ErrorMessage(refusal.code, str(refusal)))

    def on_event(self, event: SessionEvent) -> None:
        match event:
            case MatchBegan(handle):
                self.last_begun = handle.id
                self.follow(handle)
            case Displaced(handle):
                self.send(DisplacedMessage(handle.id))
            case Announcement(text):
                self.send(NoticeMessage(sanitize(text)))
            case ServiceChanged(available):
                self.send(ServiceMessage(available, event.text))
            case SessionEnded(reason):
                self.send(EndedMessage(reason))
        for subscriber in ON_EVENT:
            subscriber(self, event)

    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        self.send(*changes(handle, before, now))
        if now.game.outcome and handle.seat is None:
            if handle.id not in self._following_series:
                handle.leave()
            elif now.rematch_id and not (before and before.rematch_id):
                self.session.spawn(self._watch_rematch(handle))
        elif now.game.outcome and handle not in self._finished:
            self._finished.append(handle)
            if len(self._finished) > FINISHED_SEATS_KEPT:
                self._finished.pop(0).leave()

    def watch(self, handle: MatchHandle, *, rematches: bool) -> None:
        self._following_series &= self.session.watching.keys() - {handle.id}
        if rematches:
            self._following_series.add(handle.id)
        self.follow(handle)

    async def _watch_rematch(self, watched: MatchHandle) -> None:
        try:
            rematch = await self.session.lobby.watch_rematch(watched)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            if watched.closed:
                rematch.leave()
            else:
                self.watch(rematch, rematches=True)
        watched.leave()

    async def find_handle(self, named: str | None) -> MatchHandle:
        session = self.session
        if named is None:
            named = self.last_begun or next(reversed(session.watching), None)
        if named is None:
            raise Refusal(
                RefusalCode.NOT_FOUND, "This connection has no match. Begin or resume one."
            )
        return await session.find_handle(named)
