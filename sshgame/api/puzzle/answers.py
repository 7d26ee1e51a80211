"""Answering the requests about the daily puzzle."""

from sshgame.api.messages import Message
from sshgame.api.puzzle import messages, requests
from sshgame.backend.session.session import Session
from sshgame.games.puzzle.puzzle import FLEET_NAME


async def answer_puzzle_request(session: Session, request: requests.PuzzleRequest) -> Message:
    """Return the answer. Raises Refusal."""
    puzzles = session.puzzles
    match request:
        case requests.Daily():
            view = await puzzles.open(request.date)
            return messages.PuzzleMessage(
                date=str(view.day),
                fleet=FLEET_NAME,
                rounds=[
                    messages.PuzzleRound([str(shot) for shot in each.shots], dict(each.hits))
                    for each in view.rounds
                ],
                grade=view.grade,
                solved=view.score.solved,
                seconds=int(view.score.seconds),
                streak=view.streak.days,
            )
        case requests.Solve():
            correct, view = await puzzles.solve(request.move, request.date)
            return messages.SolvedMessage(
                correct=correct,
                date=str(view.day),
                seconds=int(view.score.seconds),
                streak=view.streak.days,
                share=view.share_line,
            )
        case requests.Hint():
            view = await puzzles.hint(request.date)
            return messages.HintsMessage(str(view.day), [hint.text for hint in view.hints])
        case requests.Times():
            return messages.TimesMessage(
                [
                    messages.PuzzleTime(
                        name=row.name,
                        bot=row.bot,
                        rank=row.rank,
                        seconds=int(row.score.seconds),
                        hints=row.score.hints,
                        wrong_answers=row.score.wrong_answers,
                    )
                    for row in await puzzles.times(request.date)
                ]
            )
