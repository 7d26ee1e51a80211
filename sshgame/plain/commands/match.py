"""Setting up, moving, ending a match, and talking to the opponent."""

from sshgame.backend import CHAT_PHRASES, DRAFT_NOTE, Refusal, RefusalCode
from sshgame.games.squares import parse_square
from sshgame.plain.commands import lobby
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console

SETUP, MATCH, CHAT = Topic("setup"), Topic("match"), Topic("chat")


async def move(console: Console, text: str) -> None:
    sitting = console.seated
    console.replaying = None
    await sitting.handle.move(text)
    sitting.aim.clear()


async def move_by_squares(console: Console, words: list[str]) -> None:
    sitting = console.seated
    told = sitting.description()
    meant = told.shorthand([parse_square(word, told.size) for word in words], sitting.aim)
    if isinstance(meant, str):
        await move(console, meant)
    else:
        console.say(*meant)


@SETUP.command("shuffle", "draw another set-up, to hear with fleet or board")
async def shuffle(console: Console, _rest: str) -> None:
    sitting = console.seated
    sitting.shuffle()
    told = sitting.description()
    console.say(*told.fleet(told.sides[0]), "Type ready to play with this.")


@SETUP.command("put WHAT WHERE", "move one ship of that set-up", "swap")
async def put(console: Console, rest: str) -> None:
    console.say(*console.seated.rearrange(rest.lower().replace(",", " ").split()))


@SETUP.command("ready", "play with that set-up", "done")
async def ready(console: Console, _rest: str) -> None:
    await move(console, console.handle.notes.get(DRAFT_NOTE, "place random"))


@MATCH.command("clear", "forget the squares typed so far for a salvo")
async def clear(console: Console, _rest: str) -> None:
    console.seated.aim.clear()
    console.say("Nothing is aimed at.")


@MATCH.command("draw", "offer a draw, or accept one")
async def draw(console: Console, _rest: str) -> None:
    await console.handle.offer_draw()


@MATCH.command("decline [NUMBER]", "turn down a draw, or a challenge")
async def decline(console: Console, rest: str) -> None:
    session = console.session
    if console.sitting and console.handle.view.draw_offer is not None and not rest:
        await console.handle.decline_draw()
    else:
        seek = lobby.chosen_seek(console, rest, session.challenges, "There is nothing to decline.")
        console.say("Declined." if await session.lobby.cancel(seek.id) else "It is not for you.")


@MATCH.command("resign", "give up the match")
async def resign(console: Console, _rest: str) -> None:
    if console.seated.unfinished:
        console.confirm("Resign this match?", console.handle.resign)
    else:
        await console.handle.resign()


@MATCH.command("abort", "call the match off, before both have moved")
async def abort(console: Console, _rest: str) -> None:
    await console.handle.abort()


@MATCH.command("claim", "end the match when your opponent has left for good")
async def claim(console: Console, _rest: str) -> None:
    await console.handle.claim()


@MATCH.command("rematch", "play again, with the sides swapped")
async def rematch(console: Console, _rest: str) -> None:
    handle = console.handle
    if handle.seat is not None and handle.view.wants_rematch[handle.seat]:
        raise Refusal(RefusalCode.ILLEGAL, "You have already asked for a rematch.")
    await handle.rematch()


@MATCH.command("leave", "go to the lobby; an unfinished match goes on")
async def leave(console: Console, _rest: str) -> None:
    async def get_up() -> None:
        console.get_up()
        await lobby.lobby(console, "")

    if console.sitting and console.sitting.keeps_someone_waiting:
        console.confirm("Your opponent can claim the win if you stay away. Leave?", get_up)
    else:
        await get_up()


@CHAT.command("say [TEXT or NUMBER]", "talk to your opponent; alone, it lists phrases", "chat")
async def say(console: Console, rest: str) -> None:
    phrases = {str(number): phrase for number, phrase in enumerate(CHAT_PHRASES, 1)}
    if rest:
        await console.handle.say(phrases.get(rest, rest))
    else:
        console.say(*(f"say {number}: {phrase}" for number, phrase in phrases.items()))


@CHAT.command("mute", "stop hearing this opponent")
async def mute(console: Console, _rest: str) -> None:
    await console.handle.mute()
    console.say("Your opponent is muted. Type unmute to hear them again.")


@CHAT.command("unmute", "hear them again")
async def unmute(console: Console, _rest: str) -> None:
    await console.handle.mute(False)
    console.say("You hear your opponent again.")


@CHAT.command("block", "mute this opponent, and never be paired with them again")
async def block(console: Console, _rest: str) -> None:
    await console.handle.block()
    console.say("Your opponent is blocked. Type unblock to undo it.")


@CHAT.command("unblock [NAME]", "list the players whom you block, or unblock one", "blocked")
async def unblock(console: Console, rest: str) -> None:
    account = console.session.account
    blocked = await account.blocked()
    named = [player for player, name in blocked.items() if name.lower() == rest.lower()]
    for player in named:
        await account.unblock(player)
        console.say(f"{blocked[player]} is no longer blocked.")
    if not named:
        lines = [f"To unblock them, type: unblock {name}" for name in blocked.values()]
        console.say(*lines or ["You block nobody."])
