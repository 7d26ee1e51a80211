"""What the server sends about who is here, and the lobby's talk."""

from msgspec import Struct

from sshgame.api.messages import Message, Score, Seconds
from sshgame.backend.people.roster import Activity
from sshgame.backend.talk.news import TalkKind


class Present(Struct, frozen=True):
    name: str
    status: Activity
    bot: bool
    match: str | None


class WhoMessage(Message, frozen=True):
    players: list[Present]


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
