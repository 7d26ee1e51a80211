"""What is known of the enemy's ships, and the player's own guesses about them."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.games.squares import parse_square
from sshgame.plain.client import PlainClient
from sshgame.plain.registry import (
    Topic,
)

THINKING = Topic("thinking", place=35)


def _note(client: PlainClient) -> str:
    """The marks are about the open match, so a replay has none."""
    if client.practising or client.replaying:
        return ""
    return client.handle.notes.get(PENCIL_NOTE, "")


@THINKING.command("ship [WHICH]", "what the announcements leave open for an enemy ship", "ships")
async def ship(client: PlainClient, rest: str) -> None:
    client.say(*client.description().ship(rest, _note(client)))


@THINKING.command(
    "pencil [SQUARE GUESS]", "note a guess, or with none rub it out; alone, it lists them", "mark"
)
async def pencil(client: PlainClient, rest: str) -> None:
    description = client.require_match().description()
    if not rest:
        client.say(*description.pencil_marks(client.handle.notes.get(PENCIL_NOTE, "")))
        return
    if client.require_match().earlier:
        raise Refusal(RefusalCode.ILLEGAL, "Ships have moved since. Press Enter to return first.")
    name, _, guess = rest.partition(" ")
    square = parse_square(name, description.size)
    client.say(*description.pencilled(square, client.handle.pencil(square, guess)))


@THINKING.command("erase", "rub out every pencil mark")
async def erase(client: PlainClient, _rest: str) -> None:
    handle = client.handle

    async def rub_out() -> None:
        handle.save_notes(pencil="")
        client.say("Nothing is pencilled now.")

    client.confirm("Rub out every pencil mark?", rub_out)
