"""Finding a match: seeks, rooms, challenges, the computer, resuming and watching."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sshgame.api.client import ON_EVENT, ON_GREETING, ApiClient, Request
from sshgame.api.protocol import Clock, GameName, Level, Message
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.codes import CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby import seeks
from sshgame.backend.lobby.seeks import SeekKind
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.session.events import SessionEvent, SessionStateChanged
from sshgame.backend.session.session import Session
from sshgame.backend.session.state import SessionState


class WaitingMessage(Message, frozen=True):
    pass


class ChallengedMessage(Message, frozen=True, kw_only=True, rename={"challenger": "from"}):
    id: str
    challenger: str
    bot: bool
    rating: int | None
    game: GameName
    options: dict[str, str]
    clock: Clock
    rated: bool


class UnmetMessage(Message, frozen=True):
    name: str


class CancelledMessage(Message, frozen=True):
    pass


class RoomMessage(Message, frozen=True):
    code: str


class _Seeking:
    state: SessionState
    """As the program was last told it."""
    has_sought = False
    withdrawing = False

    @contextmanager
    def may_withdraw(self) -> Iterator[None]:
        """Wrap a request that may take back the program's own challenge, which is then no news."""
        self.withdrawing = True
        try:
            yield
        finally:
            self.withdrawing = False


class WithMatchConfig(Request, frozen=True, kw_only=True):
    game: GameName
    options: dict[str, Any] | None = None
    clock: str | None = None
    rated: bool | None = None

    def config(self, client: ApiClient) -> MatchConfig:
        return client.session.backend.match_config(self.game, self.options, self.clock)


class Seek(WithMatchConfig, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        seeking = client.kept(_Seeking)
        with seeking.may_withdraw():
            await client.session.lobby.seek(self.config(client), rated=self.rated is not False)
        seeking.has_sought = True
        return WaitingMessage()


class Host(WithMatchConfig, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        seeking = client.kept(_Seeking)
        with seeking.may_withdraw():
            room = await client.session.lobby.host(self.config(client), rated=bool(self.rated))
        seeking.has_sought = True
        assert room.code is not None
        return RoomMessage(room.code)


class Challenge(WithMatchConfig, frozen=True, kw_only=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        seeking, config = client.kept(_Seeking), self.config(client)
        with seeking.may_withdraw():
            await client.session.lobby.challenge(self.name, config, rated=bool(self.rated))
        seeking.has_sought = True
        return WaitingMessage()


class Computer(WithMatchConfig, frozen=True):
    level: Level

    async def answer(self, client: ApiClient) -> None:
        config = self.config(client)
        with client.kept(_Seeking).may_withdraw():
            await client.session.lobby.play_computer(config, self.level, rated=bool(self.rated))


class Cancel(Request, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        seeking = client.kept(_Seeking)
        # With none of its own, a connection means a slow seek that an earlier one left.
        left_earlier = () if seeking.has_sought else client.session.seeks
        with seeking.may_withdraw():
            await client.session.lobby.cancel(left_earlier[-1].id if left_earlier else None)
        return CancelledMessage()


class Accept(Request, frozen=True):
    id: str | int

    async def answer(self, client: ApiClient) -> None:
        await client.session.lobby.accept(_challenge_id(client.session, self.id))


class Refuse(Request, frozen=True):
    id: str | int

    async def answer(self, client: ApiClient) -> Message:
        await client.session.lobby.cancel(_challenge_id(client.session, self.id))
        return CancelledMessage()


class Join(Request, frozen=True):
    code: str
    rated: bool | None = None

    async def answer(self, client: ApiClient) -> None:
        await client.session.lobby.join(self.code, even_if_rated=self.rated is not False)


class Resume(Request, frozen=True):
    match: str
    resume_code: str | None = None

    async def answer(self, client: ApiClient) -> None:
        if self.resume_code is not None:
            await client.session.account.resume_as_guest(self.resume_code)
        await client.session.lobby.resume(self.match)


class Watch(Request, frozen=True):
    match: str | None = None
    code: str | None = None
    rematches: bool | None = None

    async def answer(self, client: ApiClient) -> None:
        if self.match is None and self.code is None:
            raise Refusal(RefusalCode.MALFORMED, "To watch, give a match or a room's code.")
        code = identify_code(self.code or "")
        if self.match and code and code.kind is CodeKind.COMPETITION:
            watched = await client.session.use(Competitions).watch(code.text, self.match)
        else:
            watched = await client.session.lobby.watch(self.match, code=self.code)
        client.watch(watched, rematches=bool(self.rematches))


def _challenge_id(session: Session, given: str | int) -> int:
    for seek in session.challenges:
        if str(seek.id) == str(given):
            return seek.id
    raise Refusal(
        RefusalCode.NOT_FOUND, "No challenge to you has that id. It may have been withdrawn."
    )


@ON_GREETING.subscribe
def _tell_of_challenges(client: ApiClient) -> None:
    state = client.kept(_Seeking).state = client.session.state
    client.send(*map(_challenged, state.challenges))


@ON_EVENT.subscribe
def _tell_of_changes(client: ApiClient, event: SessionEvent) -> None:
    if isinstance(event, SessionStateChanged):
        seeking, now = client.kept(_Seeking), client.session.state
        before, seeking.state = seeking.state, now
        known = {seek.id for seek in before.challenges}
        client.send(*(_challenged(seek) for seek in now.challenges if seek.id not in known))
        if not seeking.withdrawing:
            client.send(*_unmet(before, now, client.session.id))


def _challenged(seek: seeks.Seek) -> ChallengedMessage:
    return ChallengedMessage(
        id=str(seek.id),
        challenger=seek.seeker.name,
        bot=seek.seeker.bot,
        rating=seek.seeker.rating,
        game=seek.config.game.name,
        options=dict(seek.config.options),
        clock=str(seek.config.clock),
        rated=seek.rated,
    )


def _unmet(before: SessionState, now: SessionState, session_id: int) -> Iterator[Message]:
    standing = {seek.id for seek in now.seeks}
    earlier_matches = {match.id for match in before.matches}
    new_opponents = {m.opponent.name for m in now.matches if m.id not in earlier_matches}
    for seek in before.seeks:
        own = seek.kind is SeekKind.CHALLENGE and seek.session_id == session_id
        if own and seek.id not in standing and seek.challenged not in new_opponents:
            yield UnmetMessage(seek.challenged or "")
