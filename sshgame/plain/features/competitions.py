"""Finding, entering and running arenas and leagues."""

import csv
import io
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import partial
from typing import NamedTuple

from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import Seen
from sshgame.backend.competition.start import HourNeeded, ZoneNeeded
from sshgame.backend.competition.terms import (
    HOW_TO_ORGANISE,
    CompetitionTerms,
    read_minutes,
    read_terms,
)
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    CompetitionSummary,
    EntrantStatus,
    Standing,
)
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.session import Session
from sshgame.dates import DAY_WORDS
from sshgame.plain.client import PlainClient
from sshgame.plain.features import talk
from sshgame.plain.registry import (
    IN_LOBBY,
    MATCH_CHANGED,
    Topic,
    on_number,
    ssh_command,
)
from sshgame.words import count, listed, ordinal

COMPETITIONS = Topic("competitions", place=55)
STANDINGS_READ = 10
MATCHES_READ = 5
LAST_WORD_SECONDS = 8
"""A match that has just ended stays open this long, before another is shown unasked."""


class MatchToWatch(NamedTuple):
    """In a numbered list."""

    code: str
    match_id: str


async def _chosen(client: PlainClient, typed: str) -> str:
    """Return a code: as typed, by its number, or of the one last spoken of. Raises Refusal."""
    if typed:
        picked = client.pick(typed)
        if picked is None:
            return typed
        if isinstance(picked, CompetitionSummary):
            return picked.code
    elif client.competition:
        return client.competition
    else:
        listing = await client.session.use(Competitions).listing()
        unfinished = [each for each in listing if each.state is not CompetitionState.OVER]
        if len(unfinished) == 1:
            return unfinished[0].code
    raise Refusal(RefusalCode.NOT_FOUND, "Add its code, or its number from: competitions")


class _Following:
    """The competition last spoken of, so that an entrant who sits out is shown a match."""

    def __init__(self, session: Session) -> None:
        self._competitions = session.use(Competitions)
        self._followed: Seen[Competition] | None = None
        self._client: PlainClient | None = None
        self._shown: str | None = None
        self._running: str | None = None
        """Its code, until its podium has been told."""

    def follow(self, client: PlainClient, competition: Competition) -> None:
        if self._client is None:
            client.on_close.callback(self._stop)
        self._stop()
        self._client = client
        self._tell_podium(client, competition)
        self._followed = self._competitions.follow(competition, self._changed)

    def _stop(self) -> None:
        if self._followed:
            self._followed.unlisten(self._changed)

    def _tell_podium(self, client: PlainClient, competition: Competition) -> None:
        summary = competition.summary
        if self._running == summary.code and competition.podium:
            client.say("The podium:", *(_standing(competition, row) for row in competition.podium))
        self._running = summary.code if summary.ended_at is None else None

    def _changed(self) -> None:
        assert self._client and self._followed
        competition = self._followed.value
        self._tell_podium(self._client, competition)
        match_id = self._competitions.featured(competition)
        # A match is shown once, so that whoever leaves it is left in peace.
        if match_id and match_id != self._shown and _is_idle(self._client):
            self._shown = match_id
            self._client.session.spawn(self._show(self._client, competition.summary.code, match_id))

    async def _show(self, client: PlainClient, code: str, match_id: str) -> None:
        if client.current and client.current.handle.seat is not None:
            await client.session.backend.context.system_clock.pause(LAST_WORD_SECONDS)
        handle = await self._competitions.watch(code, match_id)
        assert self._followed
        if _is_idle(client) and match_id == self._competitions.featured(self._followed.value):
            client.say("While you wait, here is the best match in play. Type leave to stop.")
            client.watch(handle)
        elif not (client.current and client.current.handle is handle):
            handle.leave()


def _is_idle(client: PlainClient) -> bool:
    busy = client.replaying or client.practising or client.pastime or client.on_yes
    return not busy and (client.current is None or client.current.view.game.outcome is not None)


async def _turn_to(client: PlainClient, competition: Competition) -> None:
    client.competition = competition.summary.code
    client.kept(_Following).follow(client, competition)
    await talk.listen(client, client.session.use(Competitions).talk(competition))


async def introduce(client: PlainClient, competition: Competition) -> None:
    client.say(_headline(client, competition.summary), *_what_next(client.session, competition))
    await _turn_to(client, competition)


@IN_LOBBY.subscribe
async def _mention(client: PlainClient) -> None:
    """Name one that is the player's own, or else the soonest."""
    listing = await client.session.use(Competitions).listing()
    if listing and (first := listing[0]).state is not CompetitionState.OVER:
        client.say(f'The {first.format} "{first.name}" {first.when()}. Type competitions.')


@COMPETITIONS.command("competitions", "the arenas and leagues", "arenas", "leagues", "tournaments")
async def competitions(client: PlainClient, _rest: str) -> None:
    listing = await client.session.use(Competitions).listing()
    client.say_numbered((summary, _headline(client, summary)) for summary in listing)
    client.say(
        "Type a number for its standings, enter and a number to take part, or organise."
        if listing
        else "There is no competition yet. Type organise to make one."
    )


@COMPETITIONS.command("enter [CODE or NUMBER]", "take part in a competition, or end your pause")
async def enter(client: PlainClient, rest: str) -> None:
    await introduce(
        client, await client.session.use(Competitions).enter(await _chosen(client, rest))
    )


@COMPETITIONS.command("withdraw [CODE]", "leave a competition; in an arena, pause", "pause")
async def withdraw(client: PlainClient, rest: str) -> None:
    await _act(client, rest, CompetitionAction.WITHDRAW, client.session.use(Competitions).withdraw)


@COMPETITIONS.command("standings [CODE or NUMBER]", "who leads, and the matches to watch")
async def standings(client: PlainClient, rest: str) -> None:
    session = client.session
    competition = await session.use(Competitions).find(await _chosen(client, rest))
    summary = competition.summary
    client.say(_headline(client, summary), f"Its code is {summary.code}.")
    started = summary.state is not CompetitionState.OPEN
    await _read_in_pages(
        client, [_standing(competition, row, started=started) for row in competition.standings]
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
    client.say(*_what_next(session, competition))
    await _turn_to(client, competition)


@COMPETITIONS.command("crosstable [CODE or NUMBER]", "who beat whom in a league")
async def crosstable(client: PlainClient, rest: str) -> None:
    competition = await client.session.use(Competitions).find(await _chosen(client, rest))
    if competition.summary.minutes or not competition.pairings:
        raise Refusal(RefusalCode.ILLEGAL, "Only a league that has started has a cross-table.")
    await _read_in_pages(client, [_results_of(competition, r) for r in competition.standings])


async def _read_in_pages(client: PlainClient, lines: list[str]) -> None:
    client.say(*lines[:STANDINGS_READ])
    client.on_more = None
    if rest := lines[STANDINGS_READ:]:
        client.on_more = lambda: _read_in_pages(client, rest)
        client.say("Type more for the rest.")


@COMPETITIONS.command("organise [arena or league, TERMS]", "make a competition", "organize")
async def organise(client: PlainClient, rest: str) -> None:
    if rest:
        await _settle_start(client, read_terms(client.session.settings, rest))
    else:
        client.say(HOW_TO_ORGANISE)


async def _settle_start(client: PlainClient, terms: CompetitionTerms) -> None:
    """Ask whatever is in doubt, and say the start back in full. Then organise it."""

    async def take_zone(typed: str) -> None:
        await client.session.account.set_time_zone(typed)
        await _settle_start(client, terms)

    async def take_hour(typed: str) -> None:
        start = typed if re.search(DAY_WORDS, typed.lower()) else f"{terms.start} {typed}"
        await _settle_start(client, replace(terms, start=start))

    try:
        question = await client.session.use(Competitions).question_about(terms)
    except (ZoneNeeded, HourNeeded) as needed:
        client.ask(str(needed), take_zone if isinstance(needed, ZoneNeeded) else take_hour)
        return
    if question is None:
        await _organise(client, terms)
        return
    choices = [(replace(terms, start=moment), words) for words, moment in question.choices.items()]
    if len(choices) == 1:
        ((chosen, words),) = choices
        client.confirm(
            f"It will start on {words}. Organise it?", partial(_organise, client, chosen)
        )
    else:
        client.say(f"{question.text} Type the number of the one that you mean:")
        client.say_numbered(choices)


@on_number(CompetitionTerms)
async def _choose_start(client: PlainClient, terms: CompetitionTerms, _number: str) -> None:
    client.numbered = ()
    await _organise(client, terms)


async def _organise(client: PlainClient, terms: CompetitionTerms) -> None:
    session = client.session
    competition = await session.use(Competitions).organise(terms)
    await introduce(client, competition)
    code = competition.summary.code
    client.say(f"Others type enter {code} here, or run:")
    client.stream.write(session.invitations(f"enter {code}"))


@COMPETITIONS.command("start [CODE]", "start your competition now")
async def start(client: PlainClient, rest: str) -> None:
    await introduce(
        client, await client.session.use(Competitions).start(await _chosen(client, rest))
    )


@COMPETITIONS.command("finish [CODE]", "end your competition now, with the standings as they are")
async def finish(client: PlainClient, rest: str) -> None:
    await _act(client, rest, CompetitionAction.FINISH, client.session.use(Competitions).finish)


@COMPETITIONS.command("extend TIME", "add time, such as 10 min, to your arena last spoken of")
async def extend(client: PlainClient, rest: str) -> None:
    minutes, code = read_minutes(rest), await _chosen(client, "")
    await introduce(client, await client.session.use(Competitions).extend(code, minutes))


@COMPETITIONS.command("calloff [CODE]", "cancel your competition")
async def calloff(client: PlainClient, rest: str) -> None:
    await _act(client, rest, CompetitionAction.CANCEL, client.session.use(Competitions).cancel)


@COMPETITIONS.command("remove NAME", "put an entrant out of the competition last spoken of")
async def remove(client: PlainClient, name: str) -> None:
    own = client.session.use(Competitions)
    await _act(client, "", CompetitionAction.REMOVE, lambda code: own.remove(code, name))


async def _act(
    client: PlainClient,
    typed: str,
    action: CompetitionAction,
    act: Callable[[str], Awaitable[Competition]],
) -> None:
    own = client.session.use(Competitions)
    found = await own.find(await _chosen(client, typed))

    async def carry_out() -> None:
        await introduce(client, await act(found.summary.code))

    if warning := own.allowed_actions(found).get(action):
        client.confirm(f'In "{found.summary.name}": {warning} Go on?', carry_out)
    else:
        await carry_out()


@on_number(CompetitionSummary)
async def _choose(client: PlainClient, _summary: CompetitionSummary, number: str) -> None:
    await standings(client, number)


@on_number(MatchToWatch)
async def _watch(client: PlainClient, chosen: MatchToWatch, _number: str) -> None:
    client.require_free()
    handle = await client.session.use(Competitions).watch(*chosen)
    client.watch(handle)


@MATCH_CHANGED.subscribe
def _notice_the_end(client: PlainClient, before: MatchView | None, now: MatchView) -> None:
    if now.in_competition and now.game.outcome and before and before.playing:
        client.session.spawn(_after_match(client, now.id))


async def _after_match(client: PlainClient, match_id: str) -> None:
    """Say where a competition's match has left the player."""
    competition = await client.session.use(Competitions).of_match(match_id)
    if competition and client.session.end_reason is None:
        summary = competition.summary
        client.say(f'"{summary.name}" {summary.when(client.session.player.zone)}.')
        client.say(*_what_next(client.session, competition))
        await _turn_to(client, competition)


_COMMANDS = {
    CompetitionAction.ENTER: "enter",
    CompetitionAction.WITHDRAW: "withdraw",
    CompetitionAction.START: "start",
    CompetitionAction.EXTEND: "extend 10 min",
    CompetitionAction.FINISH: "finish",
    CompetitionAction.CANCEL: "calloff",
}


def _headline(client: PlainClient, summary: CompetitionSummary) -> str:
    entrants = count(summary.entrants, "entrant")
    return (
        f'"{summary.name}" {summary.when(client.session.player.zone)}. {summary.terms}. {entrants}.'
    )


def _standing(competition: Competition, row: Standing, *, started: bool = True) -> str:
    if not started:
        return f"{row.player.label}."
    status = "" if row.status is EntrantStatus.ACTIVE else f", {row.status}"
    score = f"{count(row.points, 'point')} from {count(row.played, 'match', 'matches')}"
    place = "No place" if competition.earned_no_place(row) else ordinal(row.place)
    return f"{place}: {row.player.label}, {score}{status}."


def _results_of(competition: Competition, row: Standing) -> str:
    """Return one row of a league's cross-table."""
    verbs = {2: "beat", 1: "drew with", 0: "lost to", None: "has yet to finish with"}
    if competition.summary.state is CompetitionState.OVER:
        verbs[None] = "did not finish with"
    void = "has no match that counts with"
    opponents: dict[str, list[str]] = {verb: [] for verb in (*verbs.values(), void)}
    for pairing in competition.pairings:
        if row.number in pairing.entrants:
            other = competition.entrant(pairing.entrants[pairing.entrants[0] == row.number])
            verb = void if pairing.void else verbs[pairing.points_of(row.number)]
            opponents[verb].append(other.player.name)
    parts = [f"{verb} {listed(names)}" for verb, names in opponents.items() if names]
    return f"{row.player.label} {'; '.join(parts)}."


def _what_next(session: Session, competition: Competition) -> Iterator[str]:
    yield session.use(Competitions).advice(competition)
    summary = competition.summary
    if (
        summary.state is CompetitionState.OPEN
        and summary.starts_at
        and not session.player.preferences.time_zone
    ):
        yield "For times in your own zone, type for example: set zone Europe/Berlin"
    allowed = session.use(Competitions).allowed_actions(competition)
    if commands := [word for action, word in _COMMANDS.items() if action in allowed]:
        commands += ["standings", f"talk {competition.summary.code}"]
        yield f"You can type {listed(commands, 'or')}."


@ssh_command("standings CODE [csv]", "print a competition's table")
async def _print_standings(session: Session, arguments: Sequence[str]) -> list[str]:
    """Return the lines for `standings CODE [csv]`. Raises Refusal."""
    as_csv = bool(arguments) and arguments[-1].lower() == "csv"
    code = " ".join(arguments[:-1] if as_csv else arguments)
    if not code:
        raise Refusal(RefusalCode.MALFORMED, "Write it as: standings CODE [csv]")
    competition = await session.use(Competitions).find(code)
    return _csv_lines(competition) if as_csv else _table_lines(competition, session.player.zone)


def _headings(competition: Competition) -> list[str]:
    return ["points", "played", "wins", "draws", "losses", *competition.tie_break_names]


def _place(competition: Competition, row: Standing) -> str:
    return "" if competition.earned_no_place(row) else str(row.place)


def _numbers(row: Standing) -> list[str]:
    numbers = (row.points, row.played, row.wins, row.draws, row.losses, *row.tie_breaks)
    return [f"{number:.15g}" for number in numbers]


def _table_lines(competition: Competition, zone: tzinfo) -> list[str]:
    summary = competition.summary
    rows = [["place", "name", *_headings(competition), ""]]
    for row in competition.standings:
        status = "" if row.status is EntrantStatus.ACTIVE else row.status.value
        rows.append([_place(competition, row), row.player.label, *_numbers(row), status])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f'"{summary.name}" {summary.when(zone)}.', f"{summary.terms}.", ""]
    for place, name, *numbers, status in rows:
        cells = [place.rjust(widths[0]), name.ljust(widths[1])]
        lines.append(" ".join([*cells, *map(str.rjust, numbers, widths[2:]), status]).rstrip())
    return lines


def _csv_lines(competition: Competition) -> list[str]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", *_headings(competition), "bot", "status"])
    for row in competition.standings:
        bot = "yes" if row.player.bot else "no"
        place, name = _place(competition, row), _as_text(row.player.name)
        writer.writerow([place, name, *_numbers(row), bot, row.status])
    return text.getvalue().splitlines()


def _as_text(name: str) -> str:
    """Names start with a letter. Should one ever not, a spreadsheet must still not evaluate it."""
    return name if name[0].isalpha() else f"'{name}"
