"""Who is here, following, and the lobby's talk."""

import re
from itertools import islice

from sshgame.backend.people.roster import Person
from sshgame.backend.session.session import Session
from sshgame.plain.client import PlainClient
from sshgame.plain.commands import lobby
from sshgame.plain.commands.groups import CommandGroup
from sshgame.plain.text import people
from sshgame.words import count, listed

PEOPLE = CommandGroup("people")
MOST_PEOPLE_READ = 20
NAMES_AT_ARRIVAL = 4
LINES_AT_ARRIVAL = 3
LINES_READ = 20

_NAME_BEING_TYPED = re.compile(
    r"(?i)(?:^\s*(?:who|challenge|follow|unfollow|profile|history|block|report) +|.*@)([^@]+)"
)


async def greet(client: PlainClient) -> None:
    """Say briefly who is here and what has happened. Raises Refusal if the store is down."""
    session = client.session
    if session.player.is_new:
        client.say(
            "To choose your name, type name and then the name.",
            "Played here before, with another key? Type link there, and follow its steps here.",
        )
    here = await session.people.everyone_here()
    if others := [person.label for person in here if person.player_id != session.player.id]:
        names, more = others[:NAMES_AT_ARRIVAL], len(others) - NAMES_AT_ARRIVAL
        names += [count(more, "other")] if more > 0 else []
        client.say(f"Also here: {listed(names)}. Type who or talk.")
    await _read_out(client, LINES_AT_ARRIVAL)


def complete_name(session: Session, line: str) -> str:
    """Return what Tab adds to the line."""
    typed = _NAME_BEING_TYPED.fullmatch(line)
    return session.people.complete(typed[1]) if typed else ""


@PEOPLE.command("who [NAME]", "who is here and whom you follow; or the names that start so")
async def who(client: PlainClient, start: str) -> None:
    found = await client.session.people.find(start, MOST_PEOPLE_READ + 1)
    offers = [] if start else await lobby.matches_and_offers(client.session)
    described = ((each, people.describe(each)) for each in islice(found, MOST_PEOPLE_READ))
    client.say_numbered([*offers, *described])
    if not found:
        client.say("No other name starts so." if start else "Nobody else is here just now.")
        return
    if len(found) > MOST_PEOPLE_READ:
        client.say("There are more. Type who and the start of a name.")
    client.say("Type a number, alone or after challenge, watch, follow or profile.")


def offer_choices(client: PlainClient, person: Person, number: str) -> None:
    commands = [] if person.guest else ["challenge"]
    commands += ["watch"] if person.match_id else []
    commands += [] if person.guest else ["unfollow" if person.followed else "follow", "profile"]
    choices = (f"{command} {number}" for command in (*commands, "block"))
    client.say(people.describe(person), f"Type {listed(choices, 'or')}.")


@PEOPLE.command("follow NAME", "list them first, here or not")
async def follow(client: PlainClient, name: str) -> None:
    client.say(f"You follow {await client.session.people.follow(client.name_meant(name))}.")


@PEOPLE.command("unfollow NAME", "stop following them")
async def unfollow(client: PlainClient, name: str) -> None:
    unfollowed = await client.session.people.follow(client.name_meant(name), False)
    client.say(f"You do not follow {unfollowed}.")


@PEOPLE.command("talk [TEXT]", "say it in the lobby, with @NAME to call someone; alone, it reads")
async def talk(client: PlainClient, text: str) -> None:
    if text:
        await client.session.talk.say(text)
        if client.current:
            client.say("Said in the lobby.")
        client.talk_listener.catch_up()
        return
    if not await _read_out(client, LINES_READ):
        client.say("Nothing has been said lately.")
    await client.session.notices.mark_seen(client.session.notices.mentions)
    client.say(client.session.talk.objection or "To say something, type talk and your words.")


async def _read_out(client: PlainClient, most: int) -> bool:
    """Return whether there was anything."""
    lines = (await client.session.talk.read())[-most:]
    client.talk_listener.skip()
    client.quote_talk(lines)
    return bool(lines)
