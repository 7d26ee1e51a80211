"""Saved set-ups."""

from typing import Any

from msgspec import Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import GameName, Message, Setup, from_attributes
from sshgame.backend import setups
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.setups import SetupKind
from sshgame.games import find_game
from sshgame.games.json_types import SeatJson


class ListedSetup(Struct, frozen=True):
    name: str
    kind: SetupKind
    move: Setup
    fault: str | None


class SetupsMessage(Message, frozen=True):
    setups: list[ListedSetup]


class SavedMessage(Message, frozen=True):
    name: str


class ForgottenMessage(Message, frozen=True):
    pass


class Setups(Request, frozen=True):
    game: GameName
    options: dict[str, Any] | None = None
    seat: SeatJson | None = None

    async def answer(self, client: ApiClient) -> Message:
        config = client.session.backend.match_config(self.game, self.options)
        available = await client.session.use(setups.Setups).available(config, self.seat or 0)
        return SetupsMessage(from_attributes(available, list[ListedSetup]))


class Save(Request, frozen=True):
    game: GameName
    name: str
    move: str
    options: dict[str, Any] | None = None
    replace: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        config = client.session.backend.match_config(self.game, self.options)
        name = await client.session.use(setups.Setups).save(
            config, self.name, self.move, replace=bool(self.replace)
        )
        return SavedMessage(name)


class Forget(Request, frozen=True):
    game: GameName
    name: str

    async def answer(self, client: ApiClient) -> Message:
        with rules_errors_as_refusals():
            game = find_game(self.game)
        await client.session.use(setups.Setups).forget(game, self.name)
        return ForgottenMessage()
