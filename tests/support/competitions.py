"""Organising and playing competitions in a `World`."""

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.pairing import REST_SECONDS
from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms


async def organise(organiser, format="arena", game="battleship", clock=None, **more):
    """Return the new competition's code."""
    config = organiser.backend.match_config(game, None, clock)
    terms = CompetitionTerms(CompetitionFormat(format), more.pop("name", "Cup"), config, **more)
    return (await organiser.use(Competitions).organise(terms)).summary.code


async def begin(world, sessions, format="arena", **more):
    """The first of the sessions organises, all enter, and it starts. Return its code."""
    code = await organise(sessions[0], format, **more)
    for session in sessions:
        await session.use(Competitions).enter(code)
    await sessions[0].use(Competitions).start(code)
    await world.settle()
    return code


def playing(session):
    """The seats of the session's unfinished matches."""
    return [handle for handle in session.handles.values() if handle.view.playing]


def opponents(session):
    return [handle.view.opponent.name for handle in playing(session)]


async def lose(world, session):
    """Resign the session's one match, and wait until the next could begin."""
    (handle,) = playing(session)
    await handle.resign()
    await world.wait(REST_SECONDS)


async def table(session, code):
    """Each entrant's name, points and matches played, best first."""
    found = await session.use(Competitions).find(code)
    return [(row.player.name, row.points, row.played) for row in found.standings]
