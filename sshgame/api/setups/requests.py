"""What a client sends about saved set-ups."""

from typing import Any

from sshgame.api.field_types import GameName
from sshgame.api.requests import BaseRequest
from sshgame.games.json_types import SeatJson


class Setups(BaseRequest, frozen=True):
    game: GameName
    options: dict[str, Any] | None = None
    seat: SeatJson | None = None


class Save(BaseRequest, frozen=True):
    game: GameName
    name: str
    move: str
    options: dict[str, Any] | None = None
    replace: bool | None = None


class Forget(BaseRequest, frozen=True):
    game: GameName
    name: str


SetupRequest = Setups | Save | Forget
