"""Setting up, moving, ending a match, and talking to the opponent."""

import re
from contextlib import suppress
from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.chat import CHAT_PHRASES
from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.games import RulesError
from sshgame.games.squares import parse_square
from sshgame.plain.client import PlainClient
from sshgame.plain.features import lobby, talk
from sshgame.plain.registry import (
    Topic,
)

SETUP, MATCH, CHAT = Topic("setup", place=20), Topic("match", place=40), Topic("chat", place=45)


async def move(client: PlainClient, text: str) -> None:
    if client.practising:
        client.say(*client.practising.attempt(text))
        return
    current = client.require_match()
    client.replaying = None
    await current.handle.move(text)
    current.aim.clear()


async def move_by_squares(client: PlainClient, words: list[str]) -> None:
    current = client.practising or client.require_match()
    description = current.description()
    meant = description.shorthand(
        [parse_square(word, description.size) for word in words], current.aim
    )
    if meant.move is None:
        client.say(*meant.lines)
    else:
        await _move_or_ask(client, meant.move, meant.warning)


async def move_by_verb(client: PlainClient, text: str) -> None:
    """A move that is written out gets the same warning as its squares alone."""
    current, warning = client.current, None
    if current and not (current.setting_up or client.practising):
        words, description = re.split("[ ,-]+", text.strip(" ,-")), current.description()
        with suppress(RulesError):
            squares = [parse_square(word, description.size) for word in words[1:]]
            meant = description.shorthand(squares, []) if squares else None
            if meant and meant.move and meant.move.lower() == " ".join(words).lower():
                warning = meant.warning
    await _move_or_ask(client, text, warning)


async def _move_or_ask(client: PlainClient, text: str, warning: str | None) -> None:
    if warning:
        client.confirm(f"{warning} Play it anyway?", partial(move, client, text))
    else:
        await move(client, text)


@SETUP.command("shuffle", "draw another set-up, to hear with fleet or board")
async def shuffle(client: PlainClient, _rest: str) -> None:
    current = client.require_match()
    current.shuffle()
    description = current.description()
    client.say(*description.fleet(description.sides[0]), "Type ready to play with this.")


@SETUP.command("put WHAT WHERE", "move one ship of that set-up", "swap")
async def put(client: PlainClient, rest: str) -> None:
    client.say(*client.require_match().rearrange(rest.lower().replace(",", " ").split()))


@SETUP.command("ready", "play with that set-up", "done")
async def ready(client: PlainClient, _rest: str) -> None:
    await move(client, client.handle.notes.get(DRAFT_NOTE, "place random"))


@MATCH.command("clear", "forget the squares typed so far for a salvo")
async def clear(client: PlainClient, _rest: str) -> None:
    (client.practising or client.require_match()).aim.clear()
    client.say("Nothing is aimed at.")


@MATCH.command("draw", "offer a draw, or accept one")
async def draw(client: PlainClient, _rest: str) -> None:
    await client.handle.offer_draw()


@MATCH.command("decline [NUMBER]", "turn down a draw, or a challenge")
async def decline(client: PlainClient, rest: str) -> None:
    session = client.session
    if client.current and client.handle.view.draw_offer is not None and not rest:
        await client.handle.decline_draw()
    else:
        seek = lobby.chosen_seek(client, rest, session.challenges, "There is nothing to decline.")
        client.say("Declined." if await session.lobby.cancel(seek.id) else "It is not for you.")


@MATCH.command("resign", "give up the match")
async def resign(client: PlainClient, _rest: str) -> None:
    if client.handle.allowed_actions().get(SeatAction.RESIGN):
        client.confirm("Resign this match?", client.handle.resign)
    else:
        await client.handle.resign()


@MATCH.command("abort", "call the match off, before both have moved")
async def abort(client: PlainClient, _rest: str) -> None:
    await client.handle.abort()


@MATCH.command("claim", "end the match when your opponent has left for good")
async def claim(client: PlainClient, _rest: str) -> None:
    await client.handle.claim()


@MATCH.command("rematch", "play again, with the sides swapped")
async def rematch(client: PlainClient, _rest: str) -> None:
    handle = client.handle
    if handle.seat is None and client.on_watch:
        client.on_watch(await client.session.lobby.watch_rematch(handle))
        return
    if handle.seat is not None and handle.view.wants_rematch[handle.seat]:
        raise Refusal(RefusalCode.ILLEGAL, "You have already asked for a rematch.")
    await handle.rematch()


@MATCH.command("retract", "take back your offer of a draw or a rematch")
async def retract(client: PlainClient, _rest: str) -> None:
    await client.handle.retract()


@MATCH.command("leave", "go to the lobby; an unfinished match goes on")
async def leave(client: PlainClient, _rest: str) -> None:
    async def leave_match() -> None:
        client.leave_match()
        await lobby.lobby(client, "")

    if client.current and (warning := client.handle.allowed_actions().get(SeatAction.LEAVE)):
        client.confirm(f"{warning} Leave?", leave_match)
    else:
        await leave_match()


@CHAT.command(
    "say [TEXT or NUMBER]",
    "talk to your opponent, or to other watchers; alone, it lists phrases",
    "chat",
)
async def say(client: PlainClient, rest: str) -> None:
    phrases = {str(number): phrase for number, phrase in enumerate(CHAT_PHRASES, 1)}
    if rest and (client.current is None or client.handle.seat is None):
        await talk.say_without_a_seat(client, phrases.get(rest, rest))
    elif rest:
        await client.handle.say(phrases.get(rest, rest))
    else:
        client.say(*(f"say {number}: {phrase}" for number, phrase in phrases.items()))


@CHAT.command("mute", "stop hearing this opponent")
async def mute(client: PlainClient, _rest: str) -> None:
    await client.handle.mute()
    client.say("Your opponent is muted. Type unmute to hear them again.")


@CHAT.command("unmute", "hear them again")
async def unmute(client: PlainClient, _rest: str) -> None:
    await client.handle.mute(False)
    client.say("You hear your opponent again.")
