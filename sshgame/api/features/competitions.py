"""Arenas and leagues."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from sshgame.api.client import ApiClient, Request
from sshgame.api.features.lobby import WithMatchConfig
from sshgame.api.protocol import Clock, GameName, Message, Seconds
from sshgame.backend.competition import competitions
from sshgame.backend.competition.scoring import PairingResult
from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    CompetitionSummary,
    EntrantStatus,
)
from sshgame.dates import timestamp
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
    void: bool


class CompetitionMessage(Message, AboutCompetition, frozen=True, kw_only=True):
    """It has every field of AboutCompetition."""

    standings: list[Standing]
    pairings: list[Pairing]
    featured: str | None


class CompetitionsMessage(Message, frozen=True):
    competitions: list[AboutCompetition]


class Competitions(Request, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return CompetitionsMessage([*map(_about, await _competitions(client).listing())])


class Organise(WithMatchConfig, frozen=True, kw_only=True):
    format: Literal["arena", "league"]
    name: str
    minutes: float | None = None
    starts_at: str | float | None = None
    bots: bool | None = None
    rated: bool | None = None
    private: bool | None = None

    async def answer(self, client: ApiClient) -> Message:
        terms = CompetitionTerms(
            format=CompetitionFormat(self.format),
            name=self.name,
            config=self.config(client),
            minutes=self.minutes,
            start=self.starts_at,
            public=not self.private,
            rated=self.rated is not False,
            bots=self.bots is not False,
        )
        return _message(client, await _competitions(client).organise(terms))


class InCompetition(Request, frozen=True, kw_only=True):
    code: str


class Enter(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).enter(self.code))


class Withdraw(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).withdraw(self.code))


class Start(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).start(self.code))


class Standings(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).find(self.code))


class Calloff(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).cancel(self.code))


class Finish(InCompetition, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).finish(self.code))


class Extend(InCompetition, frozen=True):
    minutes: float

    async def answer(self, client: ApiClient) -> Message:
        return _message(
            client,
            await _competitions(client).extend(self.code, self.minutes),
        )


class Remove(InCompetition, frozen=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        return _message(client, await _competitions(client).remove(self.code, self.name))


def _competitions(client: ApiClient) -> competitions.Competitions:
    return client.session.use(competitions.Competitions)


def _about(summary: CompetitionSummary) -> AboutCompetition:
    left = summary.seconds_left()
    return AboutCompetition(
        code=summary.code,
        name=summary.name,
        format=summary.format,
        state=summary.state,
        cancelled=summary.cancelled,
        game=summary.config.game.name,
        options=dict(summary.config.options),
        clock=str(summary.config.clock),
        minutes=summary.minutes,
        starts_at=timestamp(summary.starts_at),
        seconds_left=None if left is None else round(left, 1),
        rated=summary.rated,
        bots=summary.bots,
        private=not summary.public,
        organiser=summary.organiser,
    )


def _message(client: ApiClient, competition: Competition) -> CompetitionMessage:
    names = {row.number: row.player.name for row in competition.standings}
    return CompetitionMessage(
        **asdict(_about(competition.summary)),
        standings=[
            Standing(
                place=row.place,
                name=row.player.name,
                bot=row.player.bot,
                status=row.status,
                points=row.points,
                played=row.played,
                tie_breaks=list(row.tie_breaks),
            )
            for row in competition.standings
        ],
        featured=_competitions(client).featured(competition),
        pairings=[
            Pairing(
                players=[names[number] for number in pairing.entrants],
                match=pairing.match_id,
                result=pairing.result,
                void=pairing.void,
            )
            for pairing in competition.pairings
        ],
    )
