"""What the server sends about the daily puzzle."""

from typing import Annotated

from msgspec import Meta, Struct

from sshgame.api.messages import Message
from sshgame.games.json_types import Count, SquareJson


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
