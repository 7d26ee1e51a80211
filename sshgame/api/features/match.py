"""What a program can do in a match, and ask about it."""

from typing import Annotated

from msgspec import Meta

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import GameKnowledge, Message
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.games import parse_square
from sshgame.games.json_types import Count

_LARGEST_BOARD = 26
"""The game checks a square against its own board."""


class MovesMessage(Message, frozen=True):
    match: str
    turn: Count
    moves: list[str]


class ActionsMessage(Message, frozen=True):
    match: str
    actions: dict[SeatAction, str | None]


class KnowledgeMessage(Message, frozen=True):
    match: str
    turn: Count
    enemy: GameKnowledge


class LeftMessage(Message, frozen=True):
    match: str


class InMatch(Request, frozen=True, kw_only=True):
    match: str | None = None


class Move(InMatch, frozen=True):
    move: str
    turn: Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None

    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.move(self.move, self.turn)


class Moves(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        view = (await client.find_handle(self.match)).view
        return MovesMessage(view.id, view.game.turn, view.config.game.legal_moves(view.game))


class Chat(InMatch, frozen=True):
    text: str

    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.say(self.text)


class Resign(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.resign()


class Draw(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.offer_draw()


class Decline(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.decline_draw()


class Abort(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.abort()


class Claim(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.claim()


class Rematch(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.rematch()


class Retract(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> None:
        handle = await client.find_handle(self.match)
        await handle.retract()


class Leave(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        handle.leave()
        return LeftMessage(handle.id)


class Actions(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return actions(await client.find_handle(self.match))


class Mute(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        await handle.mute()
        return actions(handle)


class Unmute(InMatch, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        await handle.mute(False)
        return actions(handle)


class Knowledge(InMatch, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=2**53)] | None = None

    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        return _knowledge(handle, self.turn)


class Pencil(InMatch, frozen=True):
    square: str
    guess: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        with rules_errors_as_refusals():
            handle.pencil(parse_square(self.square, _LARGEST_BOARD), self.guess or "")
        return _knowledge(handle, None)


def actions(handle: MatchHandle) -> ActionsMessage:
    return ActionsMessage(handle.id, dict(handle.allowed_actions()))


def _knowledge(handle: MatchHandle, turn: int | None) -> KnowledgeMessage:
    game, position = handle.view.config.game, handle.view.game
    with rules_errors_as_refusals():
        if turn and turn < position.turn:
            position = game.earlier_view(position, turn - 1)
        known = game.knowledge(position, handle.notes.get(PENCIL_NOTE, ""))
    return KnowledgeMessage(handle.id, position.turn, known)
