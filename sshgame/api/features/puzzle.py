"""The daily puzzle."""

from typing import Annotated

from msgspec import Meta, Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import Message
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.games.json_types import Count, SquareJson
from sshgame.games.puzzle.puzzle import FLEET_NAME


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


class OnDay(Request, frozen=True, kw_only=True):
    date: str | None = None


class Daily(OnDay, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        view = await client.session.use(Puzzles).open(self.date)
        return PuzzleMessage(
            date=str(view.day),
            fleet=FLEET_NAME,
            rounds=[
                PuzzleRound([str(shot) for shot in each.shots], dict(each.hits))
                for each in view.rounds
            ],
            grade=view.grade,
            solved=view.score.solved,
            seconds=int(view.score.seconds),
            streak=view.streak.days,
        )


class Solve(OnDay, frozen=True):
    move: str

    async def answer(self, client: ApiClient) -> Message:
        correct, view = await client.session.use(Puzzles).solve(self.move, self.date)
        return SolvedMessage(
            correct=correct,
            date=str(view.day),
            seconds=int(view.score.seconds),
            streak=view.streak.days,
            share=view.share_line,
        )


class Hint(OnDay, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        view = await client.session.use(Puzzles).hint(self.date)
        return HintsMessage(str(view.day), [hint.text for hint in view.hints])


class Times(OnDay, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return TimesMessage(
            [
                PuzzleTime(
                    name=row.name,
                    bot=row.bot,
                    rank=row.rank,
                    seconds=int(row.score.seconds),
                    hints=row.score.hints,
                    wrong_answers=row.score.wrong_answers,
                )
                for row in await client.session.use(Puzzles).times(self.date)
            ]
        )
