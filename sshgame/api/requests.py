"""What a client may send, and reading it. docs/protocol.md is the reference."""

from codecs import BOM_UTF8
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from sshgame.api.field_types import GameName, Level
from sshgame.backend import Refusal, RefusalCode
from sshgame.games import quoted
from sshgame.games.json_types import SeatJson
from sshgame.text import sanitize

MOST_DEPTH = 16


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


class Leaderboard(BaseRequest, frozen=True):
    game: GameName
    bots: bool | None = None


class Profile(BaseRequest, frozen=True):
    name: str | None = None


RatingRequest = Leaderboard | Profile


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


class OnDay(BaseRequest, frozen=True, kw_only=True):
    date: str | None = None


class Daily(OnDay, frozen=True):
    pass


class Solve(OnDay, frozen=True):
    move: str


class Hint(OnDay, frozen=True):
    pass


class Times(OnDay, frozen=True):
    pass


PuzzleRequest = Daily | Solve | Hint | Times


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


class Link(BaseRequest, frozen=True):
    code: str
    preview: bool = False


class Data(BaseRequest, frozen=True):
    match: str | None = None


class Review(BaseRequest, frozen=True):
    match: str | None = None
    seat: SeatJson | None = None


class Organise(WithMatchConfig, frozen=True, kw_only=True):
    format: Literal["arena", "league"]
    name: str
    minutes: float | None = None
    starts_at: str | float | None = None
    bots: bool | None = None
    rated: bool | None = None
    private: bool | None = None


class Competitions(BaseRequest, frozen=True):
    pass


class InCompetition(BaseRequest, frozen=True, kw_only=True):
    code: str


class Enter(InCompetition, frozen=True):
    pass


class Withdraw(InCompetition, frozen=True):
    pass


class Start(InCompetition, frozen=True):
    pass


class Standings(InCompetition, frozen=True):
    pass


class Calloff(InCompetition, frozen=True):
    pass


class Remove(InCompetition, frozen=True):
    name: str


CompetitionRequest = (
    Organise | Competitions | Enter | Withdraw | Start | Standings | Calloff | Remove
)
SetupRequest = Setups | Save | Forget
AccountRequest = SetupRequest | Unblock | Report | Link | Data
LobbyRequest = Seek | Host | Computer | Join | Cancel | Resume | Watch | Challenge | Accept | Refuse


class Who(BaseRequest, frozen=True):
    pass


class Find(BaseRequest, frozen=True):
    name: str = ""


class Follow(BaseRequest, frozen=True):
    name: str


class Unfollow(BaseRequest, frozen=True):
    name: str


class Visibility(BaseRequest, frozen=True):
    invisible: bool


class Rename(BaseRequest, frozen=True):
    name: str


class Talk(BaseRequest, frozen=True):
    listen: bool = False


class Say(BaseRequest, frozen=True):
    text: str


PeopleRequest = Who | Find | Follow | Unfollow | Visibility | Rename | Talk | Say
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
Request = (
    PuzzleRequest
    | LobbyRequest
    | RatingRequest
    | PeopleRequest
    | MatchRequest
    | CompetitionRequest
    | Notices
    | AccountRequest
    | Review
)
TYPES: dict[str, type[Request]] = {kind.__name__.lower(): kind for kind in get_args(Request)}


def _malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)


def _too_deep() -> Refusal:
    return _malformed(f"JSON may be nested {MOST_DEPTH} deep.")


def _check(value: object, depth: int = 1) -> None:
    if isinstance(value, str) and "\0" in value:
        raise _malformed("Text may not hold the character NUL.")
    if isinstance(value, dict | list):
        if depth > MOST_DEPTH:
            raise _too_deep()
        parts = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for part in parts:
            _check(part, depth + 1)


def read_request(line: bytes) -> Request | None:
    """Return the request, or None for a blank line. Raises Refusal."""
    line = line.removeprefix(BOM_UTF8).strip()
    if not line:
        return None
    try:
        value = msgspec.json.decode(line.decode())
    except UnicodeDecodeError:
        raise _malformed("That line is not UTF-8.") from None
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError as error:
        raise _malformed(f"That line cannot be read. {sanitize(str(error))}.") from None
    _check(value)
    name = value.get("type") if isinstance(value, dict) else None
    if not isinstance(name, str):
        raise _malformed('Each line is a JSON object with a "type", which is a string.')
    if name not in TYPES:
        raise _malformed(f"There is no type {quoted(name)}. The types are {', '.join(TYPES)}.")
    try:
        return msgspec.convert(value, TYPES[name])
    except msgspec.ValidationError as error:
        raise _malformed(f"In {name}: {error}.") from None
