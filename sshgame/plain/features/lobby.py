"""Finding a match, or one to watch."""

from contextlib import suppress
from functools import partial

from sshgame.ai import DEFAULT_LEVEL, LEVELS
from sshgame.backend.core.codes import CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.lobby.offered_games import config_from_words, is_clock, split_words, take_rated
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.lobby.seeks import PLAY_YOURSELF_HINT, Seek, SeekKind
from sshgame.backend.match.eligibility import UnratedReason
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.people.lookup import Reading
from sshgame.backend.people.roster import Person
from sshgame.backend.session.events import SessionEvent, SessionStateChanged
from sshgame.backend.session.session import Session
from sshgame.games import GAMES
from sshgame.plain.client import PlainClient
from sshgame.plain.registry import ARRIVED, GREETED, IN_LOBBY, ON_EVENT, Topic, on_number
from sshgame.plain.text import listings
from sshgame.words import listed

LOBBY = Topic("lobby", place=5)
MOST_SEEKS_READ = 9


async def matches_and_offers(session: Session) -> list[tuple[object, str]]:
    """Return the rows of the lobby's numbered list."""
    await session.backend.shared(LobbyFeed).refresh()
    others = [*session.challenges, *session.lobby.open_seeks[:MOST_SEEKS_READ]]
    return [
        *((match, listings.unfinished_match(match)) for match in session.matches),
        *((seek, listings.others_seek(seek)) for seek in others),
        *((seek, listings.own_seek(seek)) for seek in session.seeks),
    ]


@LOBBY.command("lobby", "who is waiting, and your unfinished matches", "menu")
async def lobby(client: PlainClient, _rest: str) -> None:
    await read_lobby(client)


async def read_lobby(client: PlainClient, *, arriving: bool = False) -> None:
    session = client.session
    if not (client.current and client.current.view.playing):
        client.leave_match()
    client.replaying = None
    client.say_numbered(await matches_and_offers(session))
    if session.matches or session.challenges or session.lobby.open_seeks:
        client.say("Type a number to go to that match or take up that offer.")
    for subscriber in IN_LOBBY:
        await subscriber(client)
    if arriving:
        await arrive(client, in_lobby=True)
    if not (client.current or client.session.live_seeks):
        client.say(f"Press Enter for a quick match: {session.lobby.suggested_config}.")
        client.say("Or type computer, host for a private room, daily for a puzzle, learn, or help.")


async def arrive(client: PlainClient, *, in_lobby: bool) -> None:
    for subscriber in ARRIVED:
        with suppress(Refusal):
            await subscriber(client, in_lobby)


@LOBBY.command("play [GAME OPTIONS CLOCK]", "a quick match, such as: play salvo five 5+3", "seek")
async def play(client: PlainClient, rest: str) -> None:
    session = client.session
    client.require_free()
    await session.backend.shared(LobbyFeed).refresh()
    words, rated = take_rated(split_words(rest), default=True)
    config = (
        config_from_words(session.backend.settings, words)
        if words
        else session.lobby.suggested_config
    )
    seek = await session.lobby.seek(config, rated=rated)
    if all(own.id != seek.id for own in session.seeks):
        return
    client.say(listings.own_seek(seek))
    if session.lobby.waiting_for_self:
        client.say(f"You are also waiting on another connection. {PLAY_YOURSELF_HINT}")
        client.say(client.session.ssh_command(user="guest"))
    client.say("Meanwhile you can type computer or watch. Type cancel to stop waiting.")
    if others := session.lobby.open_seeks[:MOST_SEEKS_READ]:
        client.say("Or type a number to play one of these now:")
        client.say_numbered((other, listings.others_seek(other)) for other in others)


async def play_or_wait(client: PlainClient) -> None:
    if waiting := client.session.live_seeks:
        client.say(*map(listings.own_seek, waiting))
    else:
        await play(client, "")


@LOBBY.command("computer [LEVEL GAME OPTIONS CLOCK]", f"play a {listed(LEVELS, 'or')}")
async def computer(client: PlainClient, rest: str) -> None:
    client.require_free()
    words = split_words(rest)
    level = next((word for word in words if word in LEVELS), DEFAULT_LEVEL)
    others = [word for word in words if word != level]
    backend = client.session.backend
    # Listening takes longer than looking, and a computer does not mind waiting.
    untimed = not backend.settings.clocks or any(not clock.timed for clock in backend.time_controls)
    await client.session.lobby.play_computer(
        config_from_words(backend.settings, others, "none" if untimed else None), level
    )


@LOBBY.command(
    "host [GAME OPTIONS CLOCK]", "open a private room for a friend; it may be rated", "room"
)
async def host(client: PlainClient, rest: str) -> None:
    client.require_free()
    backend = client.session.backend
    words, rated = take_rated(split_words(rest), default=False)
    room = await client.session.lobby.host(config_from_words(backend.settings, words), rated=rated)
    client.say(listings.own_seek(room), f"Your friend types join {room.code} here, or runs:")
    client.stream.write(client.session.invitations(f"join {room.code}"))


@LOBBY.command("join CODE", "enter a friend's room")
async def join(client: PlainClient, code: str) -> None:
    client.require_free()
    try:
        await client.session.lobby.join(code)
    except RatedRoom as rated:
        client.confirm(f"{rated} Join it?", partial(_join_rated, client, code))


async def _join_rated(client: PlainClient, code: str) -> None:
    client.require_free()
    await client.session.lobby.join(code, even_if_rated=True)


@LOBBY.command("challenge NAME [GAME OPTIONS CLOCK]", "ask one player for a match; it may be rated")
async def challenge(client: PlainClient, rest: str) -> None:
    client.require_free()
    name, config, rated = await _read_challenge(client, rest)
    seek = await client.session.lobby.challenge(name, config, rated=rated)
    client.say(listings.own_seek(seek))
    if rated and not seek.rated:
        client.say(UnratedReason.PAIR_LIMIT.text)


async def _read_challenge(client: PlainClient, line: str) -> tuple[str, MatchConfig, bool]:
    """Raises Refusal unless exactly one name leaves words that are a match's terms."""
    readable: list[tuple[str, MatchConfig, bool]] = []
    refusals = []
    # If it begins with nobody's name, the challenge itself says so.
    for name, rest in await client.names_beginning(line) or [Reading(line, "")]:
        words = split_words(rest)
        # A word such as "sea" belongs to a longer name. A game or a clock may not, and is a doubt.
        if readable and not (words and (words[0] in GAMES or is_clock(words[0]))):
            continue
        terms, rated = take_rated(words, default=False)
        try:
            readable.append((name, config_from_words(client.session.settings, terms), rated))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(readable) > 1:
        names = listed([f'"{name}"' for name, _, _ in readable], "or")
        raise Refusal(RefusalCode.MALFORMED, f"Do you mean {names}? Put the name in quotes.")
    if not readable:
        raise refusals[0]
    return readable[0]


def chosen_seek(client: PlainClient, typed: str, among: tuple[Seek, ...], none: str) -> Seek:
    """Return the seek by its number, or else the last of `among`. Raises Refusal."""
    chosen = client.pick(typed) if typed else next(reversed(among), None)
    if not isinstance(chosen, Seek):
        raise Refusal(
            RefusalCode.NOT_FOUND, "Give a number from the list in lobby." if typed else none
        )
    return chosen


@LOBBY.command("accept [NUMBER]", "take up a challenge, or an offer in the list")
async def accept(client: PlainClient, rest: str) -> None:
    seek = chosen_seek(client, rest, client.session.challenges, "Nobody has challenged you.")
    client.require_free()
    await client.session.lobby.accept(seek.id)


@LOBBY.command("cancel [NUMBER]", "stop waiting, or close your room")
async def cancel(client: PlainClient, rest: str) -> None:
    among = client.session.live_seeks or client.session.seeks
    seek = chosen_seek(client, rest, among, "You are not waiting for a match.")
    withdrawn = await client.session.lobby.cancel(seek.id)
    client.say("Cancelled." if withdrawn else "That is not an open offer of yours.")


@LOBBY.command("matches", "your unfinished matches, those waiting for you first", "status")
async def matches(client: PlainClient, _rest: str) -> None:
    client.say_numbered(
        (match, listings.unfinished_match(match)) for match in client.session.matches
    )
    client.say("Type a number to go to it." if client.numbered else "You have no match going.")


def match_id(client: PlainClient, typed: str) -> str:
    """Return the id of a match given by its number in the latest list or its id. Raises Refusal."""
    chosen = client.pick(typed)
    if isinstance(chosen, Person) and chosen.match_id:
        return chosen.match_id
    if chosen is not None and not isinstance(chosen, MatchSummary):
        raise Refusal(RefusalCode.NOT_FOUND, f"Number {typed} in the last list is not a match.")
    return chosen.id if chosen else typed


@LOBBY.command("resume [MATCH or CODE]", "go back to a match; a guest gives their resume code")
async def resume(client: PlainClient, rest: str) -> None:
    session = client.session
    client.require_free()
    if (code := identify_code(rest)) and code.kind is CodeKind.RESUME:
        await session.account.resume_as_guest(code.text)
        client.leave_match()
        client.say(f"You are {session.player.name} again.")
        rest = ""
    first = session.live_match or next(iter(session.matches), None)
    if rest:
        await session.lobby.resume(match_id(client, rest))
    elif first:
        await session.lobby.resume(first.id)
    else:
        client.say("You have no match going.")


@LOBBY.command("watch [MATCH or CODE]", "list the live matches, or watch one")
async def watch(client: PlainClient, rest: str) -> None:
    lobby = client.session.lobby
    if not rest:
        await client.session.backend.shared(LobbyFeed).refresh()
        client.say_numbered(
            (match, f"{listings.match_title(match)}.") for match in lobby.live_matches
        )
        client.say("Type a number to watch." if client.numbered else "No public match is on.")
        return
    client.require_free()
    code = identify_code(rest)
    by_code = code is not None and code.kind is CodeKind.ROOM
    handle = await (lobby.watch(code=rest) if by_code else lobby.watch(match_id(client, rest)))
    client.watch(handle)


@LOBBY.command("games", "the games, their options and the clocks")
async def games(client: PlainClient, _rest: str) -> None:
    backend = client.session.backend
    for game in backend.games:
        client.say(f"{game.title}: {game.summary}")
        for preset in game.presets:
            client.say(f"{preset.title}, typed {preset.name}: {preset.summary}")
        for option in game.options:
            choices = (f"{choice} ({meaning})" for choice, meaning in option.choices.items())
            client.say(f"Option {option.name}: {listed(choices, 'or')}.")
    client.say(
        f"Clocks: {listed(backend.time_controls, 'or')}.",
        "5+3 is 5 minutes each, and 3 seconds more a move. 3d is a slow game: 3 days a move.",
    )


@LOBBY.command("quit", "disconnect; unfinished matches are kept", "exit", "bye")
async def _quit(client: PlainClient, _rest: str) -> None:
    client.session.end("Goodbye.")


@on_number(Seek)
async def _choose_seek(client: PlainClient, seek: Seek, number: str) -> None:
    if seek.seeker.player_id == client.session.player.id:
        client.say(listings.own_seek(seek), f"Type cancel {number} to withdraw it.")
    else:
        await accept(client, number)


class _LastTold:
    def __init__(self, session: Session) -> None:
        self.state = session.state


@GREETED.subscribe
def _remember_state(client: PlainClient) -> None:
    client.kept(_LastTold)


@ON_EVENT.subscribe
def _tell_of_lapsed_challenges(client: PlainClient, event: SessionEvent) -> None:
    """Those that have no notice. The player's own command speaks for itself."""
    if not isinstance(event, SessionStateChanged):
        return
    told = client.kept(_LastTold)
    before, now = told.state, client.session.state
    told.state = now
    known = {match.id for match in before.matches}
    if client.asked or any(match.id not in known for match in now.matches):
        return
    accounted_for = {str(seek.id) for seek in now.seeks} | {each.subject for each in now.notices}
    for seek in before.seeks:
        # A rematch is also taken back from inside its match, which says so.
        ordinary = seek.kind is SeekKind.CHALLENGE and not seek.rematch_of
        if ordinary and str(seek.id) not in accounted_for:
            client.say(f"Your challenge to {seek.challenged} was not taken up.")
