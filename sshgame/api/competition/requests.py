"""What a client sends about arenas and leagues."""

from typing import Literal

from sshgame.api.requests import BaseRequest, WithMatchConfig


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
