"""What the server sends about matches and accounts. Each folder here adds its own messages."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from sshgame.api.field_types import EndReason, GameEvent, GameName, Knowledge, Level
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.match.actions.allowed import SeatAction
from sshgame.backend.notices.notice import NoticeKind
from sshgame.games import Phase
from sshgame.games.json_types import BySeat, Count, SeatJson

Seconds = Annotated[float, Meta(ge=0)]


Clock = Annotated[str, Meta(pattern=r"^(none|[0-9]+(\.[0-9]+)?\+[0-9]+|[0-9]+d)$")]


Setup = Annotated[str, Meta(pattern="^place ")]


def _tag(class_name: str) -> str:
    return class_name.removesuffix("Message").lower()


class Message(Struct, frozen=True, kw_only=True, tag=_tag):
    """Its `type` is its class's name: "hello" for HelloMessage."""


class HelloMessage(Message, frozen=True, kw_only=True):
    protocol: Literal[1]
    name: str
    matches: list[str]
    resume_code: str | None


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


class MovesMessage(Message, frozen=True):
    match: str
    turn: Count
    moves: list[str]


class CancelledMessage(Message, frozen=True):
    pass


class RoomMessage(Message, frozen=True):
    code: str


class ErrorMessage(Message, frozen=True):
    code: RefusalCode
    message: str


class Result(Struct, frozen=True):
    winner: SeatJson | None
    reason: EndReason


class Series(Struct, frozen=True):
    wins: BySeat[Count]
    draws: Count


class ViewMessage(Message, frozen=True, kw_only=True):
    match: str
    game: GameName
    options: dict[str, str]
    seat: SeatJson | None
    phase: Phase
    seq: Count
    turn: Count
    to_move: list[SeatJson]
    clock: Clock
    time_left: BySeat[Seconds] | None
    draw_offer: SeatJson | None
    setups: BySeat[Setup | None]
    first_event: Count
    events: list[GameEvent]
    result: Result | None
    actions: dict[SeatAction, str | None]
    figures: BySeat[dict[str, int]] | None
    seconds_played: Seconds | None
    spectators: Count
    setups_remembered: bool
    suggested_level: Level | None
    series: Series | None
    game_keys: Mapping[str, Any]
    """The keys that the game adds. They are sent beside the others, not under this name."""


class ActionsMessage(Message, frozen=True):
    match: str
    actions: dict[SeatAction, str | None]


class KnowledgeMessage(Message, frozen=True):
    match: str
    turn: Count
    enemy: Knowledge


class Player(Struct, frozen=True, kw_only=True):
    name: str
    computer: Level | None
    bot: bool
    present: bool
    rating: int | None
    rating_change: int | None


class PlayersMessage(Message, frozen=True):
    match: str
    rated: bool
    players: BySeat[Player]
    why_unrated: str | None


class ChatMessage(Message, frozen=True):
    match: str
    seat: SeatJson
    text: str


class RematchMessage(Message, frozen=True):
    match: str
    seat: SeatJson


class RetractedMessage(Message, frozen=True):
    match: str
    seat: SeatJson


class PlayerNotice(Struct, frozen=True, kw_only=True):
    id: str
    kind: NoticeKind
    text: str
    match: str | None
    new: bool


class NoticesMessage(Message, frozen=True):
    notices: list[PlayerNotice]


class LeftMessage(Message, frozen=True):
    match: str


class ReportedMessage(Message, frozen=True):
    report: Count


class UnblockedMessage(Message, frozen=True):
    name: str


class LinkedMessage(Message, frozen=True):
    name: str
    matches: list[str]


class PreviewMessage(Message, frozen=True):
    text: str


class DataMessage(Message, frozen=True):
    data: dict[str, Any]


class ReviewedDecision(Struct, frozen=True):
    turn: Count
    played: str
    better: str
    why: str


class ReviewMessage(Message, frozen=True, kw_only=True):
    match: str
    seat: SeatJson
    skill: int | None
    luck: float
    decisions: list[ReviewedDecision]
    summary: list[str]
    details: list[str]


class BlockedMessage(Message, frozen=True):
    name: str


class Score(Struct, frozen=True):
    wins: Count
    draws: Count
    losses: Count


class DisplacedMessage(Message, frozen=True):
    match: str


class NoticeMessage(Message, frozen=True):
    text: str


class ServiceMessage(Message, frozen=True):
    available: bool
    text: str


class EndedMessage(Message, frozen=True):
    reason: str


def encode(message: Message) -> str:
    """Return the message as one line of JSON, without a line ending."""
    fields = msgspec.to_builtins(message)
    if isinstance(message, ViewMessage):
        fields.update(fields.pop("game_keys"))
    return msgspec.json.encode(fields).decode()
