"""Answering the requests about arenas and leagues."""

from msgspec.structs import asdict

from sshgame.api.competition import messages, requests
from sshgame.api.messages import Message
from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms
from sshgame.backend.competition.view import Competition, CompetitionSummary
from sshgame.backend.session.session import Session
from sshgame.dates import timestamp


async def answer_competition_request(
    session: Session, request: requests.CompetitionRequest
) -> Message:
    """Return the answer. Raises Refusal."""
    competitions = session.competitions
    match request:
        case requests.Competitions():
            return messages.CompetitionsMessage(list(map(_about, await competitions.listing())))
        case requests.Organise():
            found = await competitions.organise(_terms(session, request))
        case requests.Enter():
            found = await competitions.enter(request.code)
        case requests.Withdraw():
            found = await competitions.withdraw(request.code)
        case requests.Start():
            found = await competitions.start(request.code)
        case requests.Standings():
            found = await competitions.find(request.code)
        case requests.Calloff():
            found = await competitions.cancel(request.code)
        case requests.Remove():
            found = await competitions.remove(request.code, request.name)
    return _message(found)


def _terms(session: Session, request: requests.Organise) -> CompetitionTerms:
    return CompetitionTerms(
        format=CompetitionFormat(request.format),
        name=request.name,
        config=session.backend.match_config(request.game, request.options, request.clock),
        minutes=request.minutes,
        start=request.starts_at,
        public=not request.private,
        rated=request.rated is not False,
        bots=request.bots is not False,
    )


def _about(summary: CompetitionSummary) -> messages.AboutCompetition:
    left = summary.seconds_left()
    return messages.AboutCompetition(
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


def _message(competition: Competition) -> messages.CompetitionMessage:
    names = {row.number: row.player.name for row in competition.standings}
    return messages.CompetitionMessage(
        **asdict(_about(competition.summary)),
        standings=[
            messages.Standing(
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
        pairings=[
            messages.Pairing(
                players=[names[number] for number in pairing.entrants],
                match=pairing.match_id,
                result=pairing.result,
            )
            for pairing in competition.pairings
        ],
    )
