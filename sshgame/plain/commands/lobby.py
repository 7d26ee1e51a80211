"""Finding a match, or one to watch."""

from itertools import takewhile

from sshgame.backend import (
    LEVELS,
    PLAY_YOURSELF_HINT,
    CodeKind,
    MatchSummary,
    Refusal,
    RefusalCode,
    Seek,
    identify_code,
)
from sshgame.games import GAMES
from sshgame.plain import listings
from sshgame.plain.commands.match_config import is_clock, read_terms, split_words
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console

LOBBY = Topic("lobby")
MOST_SEEKS_READ = 9


@LOBBY.command("lobby", "who is waiting, and your unfinished matches", "menu", "who")
async def lobby(console: Console, _rest: str) -> None:
    session = console.session
    if not (console.sitting and console.sitting.unfinished):
        console.get_up()
    console.replaying = None
    await session.backend.lobby_feed.refresh()
    others = [*session.challenges, *session.lobby.open_seeks[:MOST_SEEKS_READ]]
    console.enumerate(
        [
            *((match, listings.unfinished_match(match)) for match in session.matches),
            *((seek, listings.others_seek(seek)) for seek in others),
            *((seek, listings.own_seek(seek)) for seek in session.seeks),
        ]
    )
    if session.matches or others:
        console.say("Type a number to go to that match or take up that offer.")
    if not (console.sitting or _waiting(console)):
        console.say(f"Press Enter for a quick match: {session.lobby.suggested_config}.")
        console.say("Or type computer, host for a private room, learn, or help.")


def _waiting(console: Console) -> list[Seek]:
    return [seek for seek in console.session.seeks if not seek.config.clock.slow]


@LOBBY.command("play [GAME OPTIONS CLOCK]", "a quick match, such as: play salvo five 5+3", "seek")
async def play(console: Console, rest: str) -> None:
    session = console.session
    console.require_free()
    await session.backend.lobby_feed.refresh()
    config = (
        read_terms(session.backend, split_words(rest)) if rest else session.lobby.suggested_config
    )
    seek = await session.lobby.seek(config)
    if all(own.id != seek.id for own in session.seeks):
        return
    console.say(listings.own_seek(seek))
    if session.lobby.waiting_for_self:
        console.say(f"You are also waiting on another connection. {PLAY_YOURSELF_HINT}")
    console.say("Meanwhile you can type computer or watch. Type cancel to stop waiting.")
    if others := session.lobby.open_seeks[:MOST_SEEKS_READ]:
        console.say("Or type a number to play one of these now:")
        console.enumerate((other, listings.others_seek(other)) for other in others)


async def play_or_wait(console: Console) -> None:
    if waiting := _waiting(console):
        console.say(*map(listings.own_seek, waiting))
    else:
        await play(console, "")


@LOBBY.command("computer [LEVEL GAME OPTIONS CLOCK]", f"play a {listings.listed(LEVELS, 'or')}")
async def computer(console: Console, rest: str) -> None:
    console.require_free()
    words = split_words(rest)
    level = next((word for word in words if word in LEVELS), LEVELS[1])
    others = [word for word in words if word != level]
    backend = console.session.backend
    # Listening takes longer than looking, and a computer does not mind waiting.
    untimed = not backend.settings.clocks or any(not clock.timed for clock in backend.time_controls)
    await console.session.lobby.play_computer(
        read_terms(backend, others, "none" if untimed else None), level
    )


@LOBBY.command("host [GAME OPTIONS CLOCK]", "open a private room for a friend", "room")
async def host(console: Console, rest: str) -> None:
    console.require_free()
    backend = console.session.backend
    room = await console.session.lobby.host(read_terms(backend, split_words(rest)))
    console.say(listings.own_seek(room), f"Your friend types join {room.code} here, or runs:")
    console.wire.write([console.session.ssh_command(f"join {room.code}")])


@LOBBY.command("join CODE", "enter a friend's room")
async def join(console: Console, code: str) -> None:
    console.require_free()
    await console.session.lobby.join(code)


@LOBBY.command("challenge NAME [GAME OPTIONS CLOCK]", "ask one player for a match")
async def challenge(console: Console, rest: str) -> None:
    console.require_free()
    first, *words = split_words(rest) or [rest]
    name = [first, *takewhile(lambda word: not (word in GAMES or is_clock(word)), words)]
    config = read_terms(console.session.backend, words[len(name) - 1 :])
    console.say(listings.own_seek(await console.session.lobby.challenge(" ".join(name), config)))


def chosen_seek(console: Console, typed: str, among: tuple[Seek, ...], none: str) -> Seek:
    chosen = console.pick(typed) if typed else next(reversed(among), None)
    if not isinstance(chosen, Seek):
        raise Refusal(
            RefusalCode.NOT_FOUND, "Give a number from the list in lobby." if typed else none
        )
    return chosen


@LOBBY.command("accept [NUMBER]", "take up a challenge, or an offer in the list")
async def accept(console: Console, rest: str) -> None:
    seek = chosen_seek(console, rest, console.session.challenges, "Nobody has challenged you.")
    console.require_free()
    await console.session.lobby.accept(seek.id)


@LOBBY.command("cancel [NUMBER]", "stop waiting, or close your room")
async def cancel(console: Console, rest: str) -> None:
    among = tuple(_waiting(console)) or console.session.seeks
    seek = chosen_seek(console, rest, among, "You are not waiting for a match.")
    withdrawn = await console.session.lobby.cancel(seek.id)
    console.say("Cancelled." if withdrawn else "That is not an open offer of yours.")


@LOBBY.command("matches", "your unfinished matches, those waiting for you first", "status")
async def matches(console: Console, _rest: str) -> None:
    console.enumerate(
        (match, listings.unfinished_match(match)) for match in console.session.matches
    )
    console.say("Type a number to go to it." if console.numbered else "You have no match going.")


def match_id(console: Console, typed: str) -> str:
    """A match by its number in the latest list, or by its id."""
    chosen = console.pick(typed)
    if chosen is not None and not isinstance(chosen, MatchSummary):
        raise Refusal(RefusalCode.NOT_FOUND, f"Number {typed} in the last list is not a match.")
    return chosen.id if chosen else typed


@LOBBY.command("resume [MATCH or CODE]", "go back to a match; a guest gives their resume code")
async def resume(console: Console, rest: str) -> None:
    session = console.session
    console.require_free()
    if (code := identify_code(rest)) and code.kind is CodeKind.RESUME:
        await session.account.resume_as_guest(code.text)
        console.get_up()
        console.say(f"You are {session.player.name} again.")
        rest = ""
    first = session.live_match or next(iter(session.matches), None)
    if rest:
        await session.lobby.resume(match_id(console, rest))
    elif first:
        await session.lobby.resume(first.id)
    else:
        console.say("You have no match going.")


@LOBBY.command("watch [MATCH or CODE]", "list the live matches, or watch one")
async def watch(console: Console, rest: str) -> None:
    lobby = console.session.lobby
    if not rest:
        await console.session.backend.lobby_feed.refresh()
        console.enumerate((match, f"{listings.opposition(match)}.") for match in lobby.live_matches)
        console.say("Type a number to watch." if console.numbered else "No public match is on.")
        return
    console.require_free()
    code = identify_code(rest)
    by_code = code is not None and code.kind is CodeKind.ROOM
    handle = await (lobby.watch(code=rest) if by_code else lobby.watch(match_id(console, rest)))
    if console.sitting and console.sitting.keeps_someone_waiting:
        # An opponent arrived just now.
        handle.leave()
    elif console.on_watch:
        console.on_watch(handle)


@LOBBY.command("games", "the games, their options and the clocks")
async def games(console: Console, _rest: str) -> None:
    backend = console.session.backend
    for game in backend.games:
        console.say(f"{game.title}: {game.summary}")
        for option in game.options:
            choices = (f"{choice} ({meaning})" for choice, meaning in option.choices.items())
            console.say(f"Option {option.name}: {listings.listed(choices, 'or')}.")
    console.say(
        f"Clocks: {listings.listed(backend.time_controls, 'or')}.",
        "5+3 is 5 minutes each, and 3 seconds more a move. 3d is a slow game: 3 days a move.",
    )
