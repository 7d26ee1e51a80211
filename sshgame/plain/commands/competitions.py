"""Finding, entering and running arenas and leagues."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.terms import HOW_TO_ORGANISE, read_terms
from sshgame.backend.competition.view import Competition, CompetitionState, CompetitionSummary
from sshgame.backend.core.codes import identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.plain.client import PlainClient
from sshgame.plain.commands.groups import CommandGroup
from sshgame.plain.text import competitions as text

COMPETITIONS = CommandGroup("competitions")
STANDINGS_READ = 10
MATCHES_READ = 5


class MatchToWatch(NamedTuple):
    """In a numbered list."""

    code: str
    match_id: str


async def _chosen(client: PlainClient, typed: str) -> str:
    """Return a code: as typed, by its number, or of the one last spoken of. Raises Refusal."""
    if typed:
        picked = client.pick(typed)
        if picked is None:
            return code.text if (code := identify_code(typed)) else typed
        if isinstance(picked, CompetitionSummary):
            return picked.code
    elif client.competition:
        return client.competition
    else:
        listing = await client.session.competitions.listing()
        unfinished = [each for each in listing if each.state is not CompetitionState.OVER]
        if len(unfinished) == 1:
            return unfinished[0].code
    raise Refusal(RefusalCode.NOT_FOUND, "Add its code, or its number from: competitions")


def introduce(client: PlainClient, competition: Competition) -> None:
    client.competition = competition.summary.code
    client.say(text.headline(competition.summary), *text.what_next(client.session, competition))


async def mention(client: PlainClient) -> None:
    """For the lobby: name one that is the player's own, or else the soonest."""
    listing = await client.session.competitions.listing()
    if listing and (first := listing[0]).state is not CompetitionState.OVER:
        client.say(f'The {first.format} "{first.name}" {first.when(utc=False)}. Type competitions.')


@COMPETITIONS.command("competitions", "the arenas and leagues", "arenas", "leagues", "tournaments")
async def competitions(client: PlainClient, _rest: str) -> None:
    listing = await client.session.competitions.listing()
    client.say_numbered((summary, text.headline(summary)) for summary in listing)
    client.say(
        "Type a number for its standings, enter and a number to take part, or organise."
        if listing
        else "There is no competition yet. Type organise to make one."
    )


@COMPETITIONS.command("enter [CODE or NUMBER]", "take part in a competition, or end your pause")
async def enter(client: PlainClient, rest: str) -> None:
    introduce(client, await client.session.competitions.enter(await _chosen(client, rest)))


@COMPETITIONS.command("withdraw [CODE]", "leave a competition; in an arena, pause", "pause")
async def withdraw(client: PlainClient, rest: str) -> None:
    await _act(client, rest, CompetitionAction.WITHDRAW, client.session.competitions.withdraw)


@COMPETITIONS.command("standings [CODE or NUMBER]", "who leads, and the matches to watch")
async def standings(client: PlainClient, rest: str) -> None:
    session = client.session
    competition = await session.competitions.find(await _chosen(client, rest))
    summary = competition.summary
    client.competition = summary.code
    client.say(text.headline(summary), f"Its code is {summary.code}.")
    started = summary.state is not CompetitionState.OPEN
    await _read_in_pages(
        client, [text.standing(row, started=started) for row in competition.standings]
    )
    if in_play := competition.in_play[:MATCHES_READ]:
        client.say("Type a number to watch:")
        client.say_numbered(
            (
                MatchToWatch(summary.code, pairing.match_id or ""),
                " against ".join(competition.entrant(n).player.label for n in pairing.entrants),
            )
            for pairing in in_play
        )
    client.say(*text.what_next(session, competition))


@COMPETITIONS.command("crosstable [CODE or NUMBER]", "who beat whom in a league")
async def crosstable(client: PlainClient, rest: str) -> None:
    competition = await client.session.competitions.find(await _chosen(client, rest))
    if competition.summary.minutes or not competition.pairings:
        raise Refusal(RefusalCode.ILLEGAL, "Only a league that has started has a cross-table.")
    await _read_in_pages(client, [text.results_of(competition, r) for r in competition.standings])


async def _read_in_pages(client: PlainClient, lines: list[str]) -> None:
    client.say(*lines[:STANDINGS_READ])
    client.on_more = None
    if rest := lines[STANDINGS_READ:]:
        client.on_more = lambda: _read_in_pages(client, rest)
        client.say("Type more for the rest.")


@COMPETITIONS.command("organise [arena or league, TERMS]", "make a competition", "organize")
async def organise(client: PlainClient, rest: str) -> None:
    session = client.session
    if not rest:
        client.say(HOW_TO_ORGANISE)
        return
    competition = await session.competitions.organise(read_terms(session.settings, rest))
    introduce(client, competition)
    code = competition.summary.code
    client.say(f"Others type enter {code} here, or run:")
    client.stream.write([session.ssh_command(f"enter {code}")])


@COMPETITIONS.command("start [CODE]", "start your competition now")
async def start(client: PlainClient, rest: str) -> None:
    introduce(client, await client.session.competitions.start(await _chosen(client, rest)))


@COMPETITIONS.command("calloff [CODE]", "cancel your competition")
async def calloff(client: PlainClient, rest: str) -> None:
    await _act(client, rest, CompetitionAction.CANCEL, client.session.competitions.cancel)


@COMPETITIONS.command("remove NAME", "put an entrant out of the competition last spoken of")
async def remove(client: PlainClient, name: str) -> None:
    own = client.session.competitions
    await _act(client, "", CompetitionAction.REMOVE, lambda code: own.remove(code, name))


async def _act(
    client: PlainClient,
    typed: str,
    action: CompetitionAction,
    act: Callable[[str], Awaitable[Competition]],
) -> None:
    own = client.session.competitions
    found = await own.find(await _chosen(client, typed))

    async def carry_out() -> None:
        introduce(client, await act(found.summary.code))

    if warning := own.allowed_actions(found).get(action):
        client.confirm(f'In "{found.summary.name}": {warning} Go on?', carry_out)
    else:
        await carry_out()


async def watch(client: PlainClient, chosen: MatchToWatch) -> None:
    client.require_free()
    handle = await client.session.competitions.watch(*chosen)
    if client.current and client.current.view.opponent_is_waiting:
        # An opponent arrived just now.
        handle.leave()
    elif client.on_watch:
        client.on_watch(handle)


async def after_match(client: PlainClient, match_id: str) -> None:
    """Say where a competition's match has left the player."""
    try:
        competition = await client.session.competitions.of_match(match_id)
    except Refusal:
        return
    if competition:
        summary = competition.summary
        client.competition = summary.code
        client.say(f'"{summary.name}" {summary.when()}.')
        client.say(*text.what_next(client.session, competition))
