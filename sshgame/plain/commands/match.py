"""Setting up, moving, ending a match, and talking to the opponent."""

import re
from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.actions.allowed import SeatAction
from sshgame.backend.match.chat import CHAT_PHRASES
from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.backend.moderation.reports import REPORT_NOTICE, REPORT_SENT
from sshgame.games.squares import parse_square
from sshgame.plain.client import PlainClient
from sshgame.plain.commands import lobby
from sshgame.plain.commands.groups import CommandGroup
from sshgame.text import sanitize

SETUP, MATCH, CHAT = CommandGroup("setup"), CommandGroup("match"), CommandGroup("chat")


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
    elif meant.warning and client.wants_warnings:
        client.confirm(f"{meant.warning} Play it anyway?", partial(move, client, meant.move))
    else:
        await move(client, meant.move)
        if meant.warning:
            client.say("That attack was sure to lose. Type ship once, to be asked before the next.")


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


@CHAT.command("say [TEXT or NUMBER]", "talk to your opponent; alone, it lists phrases", "chat")
async def say(client: PlainClient, rest: str) -> None:
    phrases = {str(number): phrase for number, phrase in enumerate(CHAT_PHRASES, 1)}
    if rest and client.current is None:
        raise Refusal(
            RefusalCode.ILLEGAL, "You are not in a match. Type talk to speak in the lobby."
        )
    if rest:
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


@CHAT.command("block [NAME]", "never hear or meet this opponent, or that player, again")
async def block(client: PlainClient, rest: str) -> None:
    if rest:
        name = await client.session.people.block(client.name_meant(rest))
        client.say(f"{name} is blocked. Type unblock to undo it.")
        return
    await client.handle.block()
    client.say("Your opponent is blocked. Type unblock to undo it.")


@CHAT.command("report [NAME] REASON", "tell the operator about your opponent, or a name")
async def report(client: PlainClient, rest: str) -> None:
    reports = client.session.reports
    if client.current and (opponent := client.handle.view.opponent):
        name, reason = opponent.name, rest
        send = partial(reports.report_opponent, client.handle.id, reason)
    else:
        # A guest's name has a space in it.
        name, _, reason = re.sub(r"(?i)^guest (?=[0-9])", "Guest-", rest).partition(" ")
        name = client.name_meant(name)
        send = partial(reports.report_player, name, reason)
    if not reason:
        raise Refusal(
            RefusalCode.MALFORMED,
            "Write report REASON in a match, or report NAME REASON in the lobby.",
        )

    async def send_report() -> None:
        await send()
        client.say(REPORT_SENT)

    client.confirm(f"{REPORT_NOTICE} Report {sanitize(name[:40])}?", send_report)


@CHAT.command("unblock [NAME]", "list the players whom you block, or unblock one", "blocked")
async def unblock(client: PlainClient, rest: str) -> None:
    people = client.session.people
    blocked = await people.blocked()
    named = [player for player, name in blocked.items() if name.lower() == rest.lower()]
    for player in named:
        await people.unblock(player)
        client.say(f"{blocked[player]} is no longer blocked.")
    if not named:
        lines = [f"To unblock them, type: unblock {name}" for name in blocked.values()]
        client.say(*lines or ["You block nobody."])
