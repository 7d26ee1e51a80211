"""Who is here, and following them."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Activity, Person
from sshgame.backend.session.session import Session
from sshgame.plain.client import PlainClient
from sshgame.plain.features import lobby
from sshgame.plain.registry import ARRIVED, GREETED, Topic, on_number, ssh_command
from sshgame.words import count, listed

PEOPLE = Topic("people", place=10)
MOST_PEOPLE_READ = 20
NAMES_AT_ARRIVAL = 4

_NAME_BEING_TYPED = re.compile(
    r"(?i)(?:^\s*(?:who|challenge|follow|unfollow|profile|history|block|report) +|.*@)([^@]+)"
)


@GREETED.subscribe
def _complete_names(client: PlainClient) -> None:
    client.stream.complete_with(partial(_complete_name, client.session))


@ARRIVED.subscribe
async def _say_who_is_here(client: PlainClient, in_lobby: bool) -> None:
    if not in_lobby:
        return
    session = client.session
    if session.player.is_new:
        client.say(
            "To choose your name, type name and then the name.",
            "Played here before, with another key? Type link there, and follow its steps here.",
        )
    here = await session.use(People).everyone_here()
    if others := [person.label for person in here if person.player_id != session.player.id]:
        names, more = others[:NAMES_AT_ARRIVAL], len(others) - NAMES_AT_ARRIVAL
        names += [count(more, "other")] if more > 0 else []
        client.say(f"Also here: {listed(names)}. Type who or talk.")


def _complete_name(session: Session, line: str) -> str:
    """Return what Tab adds to the line."""
    typed = _NAME_BEING_TYPED.fullmatch(line)
    return session.use(People).complete(typed[1]) if typed else ""


@PEOPLE.command("who [NAME]", "who is here and whom you follow; or the names that start so")
async def who(client: PlainClient, start: str) -> None:
    found = await client.session.use(People).find(start, MOST_PEOPLE_READ + 1)
    offers = [] if start else await lobby.matches_and_offers(client.session)
    described = ((each, _describe(each)) for each in islice(found, MOST_PEOPLE_READ))
    client.say_numbered([*offers, *described])
    if not found:
        client.say("No other name starts so." if start else "Nobody else is here just now.")
        return
    if len(found) > MOST_PEOPLE_READ:
        client.say("There are more. Type who and the start of a name.")
    client.say("Type a number, alone or after challenge, watch, follow or profile.")


@on_number(Person)
async def _offer_choices(client: PlainClient, person: Person, number: str) -> None:
    commands = [] if person.guest else ["challenge"]
    commands += ["watch"] if person.match_id else []
    commands += [] if person.guest else ["unfollow" if person.followed else "follow", "profile"]
    choices = (f"{command} {number}" for command in (*commands, "block"))
    client.say(_describe(person), f"Type {listed(choices, 'or')}.")


@ssh_command("who", "list the players who are here")
async def _print_everyone(session: Session, _arguments: Sequence[str]) -> list[str]:
    return [_doing(person) for person in await session.use(People).everyone_here()]


@PEOPLE.command("follow NAME", "list them first, here or not")
async def follow(client: PlainClient, name: str) -> None:
    client.say(f"You follow {await client.session.use(People).follow(client.name_meant(name))}.")


@PEOPLE.command("unfollow NAME", "stop following them")
async def unfollow(client: PlainClient, name: str) -> None:
    unfollowed = await client.session.use(People).follow(client.name_meant(name), False)
    client.say(f"You do not follow {unfollowed}.")


_DOING = {
    Activity.IDLE: "is here",
    Activity.WAITING: "is waiting for a match",
    Activity.PLAYING: "is playing",
    Activity.AWAY: "is away",
}


def _doing(person: Person) -> str:
    return f"{person.label} {_DOING[person.status]}."


def _describe(person: Person) -> str:
    sentences = [_doing(person)]
    if person.followed:
        sentences.append("You follow them.")
    if score := person.score:
        drawn = f", drawn {score.draws}" if score.draws else ""
        sentences.append(f"You have won {score.wins}{drawn} and lost {score.losses}.")
    return " ".join(sentences)
