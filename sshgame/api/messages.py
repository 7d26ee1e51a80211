"""What the server sends. docs/protocol.schema.json is generated from these types."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from sshgame.api.field_types import EndReason, GameEvent, GameName, Knowledge, Level
from sshgame.backend import (
    Activity,
    CompetitionFormat,
    CompetitionState,
    EntrantStatus,
    NoticeKind,
    PairingResult,
    RefusalCode,
    SeatAction,
    SetupKind,
    TalkKind,
)
from sshgame.games import Phase
from sshgame.games.json_types import BySeat, Count, SeatJson, SquareJson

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


class PuzzleRound(Struct, frozen=True):
    shots: list[SquareJson]
    hits: dict[str, Annotated[int, Meta(ge=1)]]


class PuzzleMessage(Message, frozen=True, kw_only=True):
    date: str
    fleet: str
    rounds: list[PuzzleRound]
    grade: Annotated[int, Meta(ge=1, le=7)]
    solved: bool
    seconds: Count
    streak: Count


class SolvedMessage(Message, frozen=True, kw_only=True):
    correct: bool
    date: str
    seconds: Count
    streak: Count
    share: str | None


class HintsMessage(Message, frozen=True):
    date: str
    hints: list[str]


class PuzzleTime(Struct, frozen=True, kw_only=True):
    name: str
    bot: bool
    rank: Count
    seconds: Count
    hints: Count
    wrong_answers: Count


class TimesMessage(Message, frozen=True):
    times: list[PuzzleTime]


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


class AboutCompetition(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    format: CompetitionFormat
    state: CompetitionState
    cancelled: bool
    game: GameName
    options: dict[str, str]
    clock: Clock
    minutes: float | None
    starts_at: str | None
    seconds_left: Seconds | None
    rated: bool
    bots: bool
    private: bool
    organiser: str | None


class Standing(Struct, frozen=True, kw_only=True):
    place: Count
    name: str
    bot: bool
    status: EntrantStatus
    points: Count
    played: Count
    tie_breaks: list[float]


class Pairing(Struct, frozen=True, kw_only=True):
    players: BySeat[str]
    match: str | None
    result: PairingResult | None


class CompetitionMessage(Message, frozen=True, kw_only=True):
    """It has every field of AboutCompetition."""

    code: str
    name: str
    format: CompetitionFormat
    state: CompetitionState
    cancelled: bool
    game: GameName
    options: dict[str, str]
    clock: Clock
    minutes: float | None
    starts_at: str | None
    seconds_left: Seconds | None
    rated: bool
    bots: bool
    private: bool
    organiser: str | None
    standings: list[Standing]
    pairings: list[Pairing]


class CompetitionsMessage(Message, frozen=True):
    competitions: list[AboutCompetition]


class BlockedMessage(Message, frozen=True):
    name: str


class Present(Struct, frozen=True):
    name: str
    status: Activity
    bot: bool
    match: str | None


class WhoMessage(Message, frozen=True):
    players: list[Present]


class Score(Struct, frozen=True):
    wins: Count
    draws: Count
    losses: Count


class Leader(Struct, frozen=True, kw_only=True):
    place: Count | None
    name: str
    computer: Level | None
    rating: int
    provisional: bool
    matches: Count


class LeaderboardMessage(Message, frozen=True):
    players: list[Leader]


class Best(Struct, frozen=True):
    kind: str
    value: int
    rules: str | None


class GameProfile(Struct, frozen=True, kw_only=True):
    rating: int | None
    provisional: bool
    against_players: Score
    against_levels: dict[str, Score]
    bests: list[Best]


class Trophy(Struct, frozen=True):
    name: str
    place: Count
    entrants: Count


class ProfileMessage(Message, frozen=True, kw_only=True):
    name: str
    bot: bool
    score: Score | None
    games: dict[str, GameProfile]
    trophies: list[Trophy]


class Acquaintance(Present, frozen=True):
    followed: bool
    score: Score | None


class FoundMessage(Message, frozen=True):
    players: list[Acquaintance]


class FollowedMessage(Message, frozen=True):
    name: str
    followed: bool


class VisibilityMessage(Message, frozen=True):
    invisible: bool


class RenamedMessage(Message, frozen=True):
    name: str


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
