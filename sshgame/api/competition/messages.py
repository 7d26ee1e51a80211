"""What the server sends about arenas and leagues."""

from msgspec import Struct

from sshgame.api.field_types import GameName
from sshgame.api.messages import Clock, Message, Seconds
from sshgame.backend.competition.points import PairingResult
from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import CompetitionState, EntrantStatus
from sshgame.games.json_types import BySeat, Count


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
