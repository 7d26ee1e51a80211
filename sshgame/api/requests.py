"""What a client sends about matches and its account. Each folder here adds its own requests."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from sshgame.api.field_types import GameName, Level
from sshgame.games.json_types import SeatJson


class BaseRequest(Struct, frozen=True, kw_only=True, tag=str.lower):
    pass


class WithMatchConfig(BaseRequest, frozen=True, kw_only=True):
    game: GameName
    options: dict[str, Any] | None = None
    clock: str | None = None
    rated: bool | None = None


class Challenge(WithMatchConfig, frozen=True, kw_only=True):
    name: str


class Accept(BaseRequest, frozen=True):
    id: str | int


class Refuse(BaseRequest, frozen=True):
    id: str | int


class Seek(WithMatchConfig, frozen=True):
    pass


class Host(WithMatchConfig, frozen=True):
    pass


class Computer(WithMatchConfig, frozen=True):
    level: Level


class Join(BaseRequest, frozen=True):
    code: str
    rated: bool | None = None


class Cancel(BaseRequest, frozen=True):
    pass


class Resume(BaseRequest, frozen=True):
    match: str
    resume_code: str | None = None


class Watch(BaseRequest, frozen=True):
    match: str | None = None
    code: str | None = None
    rematches: bool | None = None


class Notices(BaseRequest, frozen=True):
    seen: list[str] | None = None


class InMatch(BaseRequest, frozen=True, kw_only=True):
    match: str | None = None


class Move(InMatch, frozen=True):
    move: str
    turn: Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None


class Moves(InMatch, frozen=True):
    pass


class Chat(InMatch, frozen=True):
    text: str


class Resign(InMatch, frozen=True):
    pass


class Draw(InMatch, frozen=True):
    pass


class Decline(InMatch, frozen=True):
    pass


class Abort(InMatch, frozen=True):
    pass


class Claim(InMatch, frozen=True):
    pass


class Rematch(InMatch, frozen=True):
    pass


class Retract(InMatch, frozen=True):
    pass


class Actions(InMatch, frozen=True):
    pass


class Knowledge(InMatch, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=2**53)] | None = None


class Pencil(InMatch, frozen=True):
    square: str
    guess: str | None = None


class Leave(InMatch, frozen=True):
    pass


class Mute(InMatch, frozen=True):
    pass


class Unmute(InMatch, frozen=True):
    pass


class Block(InMatch, frozen=True):
    name: str | None = None


class Unblock(BaseRequest, frozen=True):
    name: str


class Report(BaseRequest, frozen=True):
    reason: str
    match: str | None = None
    name: str | None = None


class Link(BaseRequest, frozen=True):
    code: str
    preview: bool | None = None


class Data(BaseRequest, frozen=True):
    match: str | None = None


class Review(BaseRequest, frozen=True):
    match: str | None = None
    seat: SeatJson | None = None


AccountRequest = Unblock | Report | Link | Data


LobbyRequest = Seek | Host | Computer | Join | Cancel | Resume | Watch | Challenge | Accept | Refuse


MatchRequest = (
    Move
    | Moves
    | Chat
    | Resign
    | Draw
    | Decline
    | Abort
    | Claim
    | Rematch
    | Retract
    | Leave
    | Actions
    | Knowledge
    | Pencil
    | Mute
    | Unmute
    | Block
)
