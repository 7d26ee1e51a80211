"""A player's name, keys and settings, and the SSH command that prints all their data."""

import json
from collections.abc import Sequence
from datetime import tzinfo
from functools import partial
from typing import get_args, get_type_hints

import msgspec

from sshgame.backend.accounts.keys import AccountKey
from sshgame.backend.accounts.linking import LINK_CODE_MINUTES
from sshgame.backend.accounts.player import KEY_BENEFITS, Preferences
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.dates import date
from sshgame.lineio.stream import LineStream, encode_lines
from sshgame.plain.client import PlainClient
from sshgame.plain.registry import Topic, on_number, ssh_stream_command
from sshgame.words import listed

ACCOUNT = Topic("account", place=70)
CHUNK_BYTES = 16_384


# By the word for it: the field of Preferences, and what it is for.
_SETTINGS = {
    "bots": ("allow_bots", "Quick match may pair you with someone's program."),
    "bell": ("bell", "Rings when an opponent is found, and for a notice."),
    "talk": ("talk", "Hear the lobby, competitions and watchers, and mentions."),
    "invisible": ("invisible", "Be left out of who is here, and of the lobby's news."),
    "colours": ("colours", "For the full screen."),
    "glyphs": ("glyphs", "For the full screen."),
    "title": ("title", "For the full screen: the window's title says what waits."),
    "notifications": ("notifications", "For the full screen: notices show on the desktop."),
    "motion": ("motion", "For the full screen."),
}


def _choices(field: str) -> dict[str, object]:
    words = get_args(get_type_hints(Preferences)[field])
    return {word: word for word in words} if words else {"on": True, "off": False}


def resume_advice(code: str) -> str:
    return f"If you are cut off, connect again and type: resume {code}"


@ACCOUNT.command("account", "who you are here", "whoami")
async def account(client: PlainClient, _rest: str) -> None:
    session = client.session
    client.say(f"You are {session.player.name}.")
    if session.resume_code:
        client.say(KEY_BENEFITS, resume_advice(session.resume_code))
    else:
        client.say("Type profile for your ratings, or help account.")


@ACCOUNT.command("name NAME", "change your name", "rename")
async def name(client: PlainClient, rest: str) -> None:
    await client.session.account.rename(rest)
    client.say(f"You are now {client.session.player.name}.")


def _describe_key(key: AccountKey, zone: tzinfo) -> str:
    in_use = ", in use" if key.in_use else ""
    return f"{key.algorithm}, added {date(key.added_at, zone)}{in_use}. {key.fingerprint}"


@ACCOUNT.command("keys", "the SSH keys of your account")
async def keys(client: PlainClient, _rest: str) -> None:
    found = await client.session.account.keys()
    client.say_numbered((key, _describe_key(key, client.session.player.zone)) for key in found)
    advice = "Type link to add a key, or unlink and a number to remove one."
    client.say(advice if client.numbered else KEY_BENEFITS)


@ACCOUNT.command("link [CODE]", "get a code; or give one from your other key or the operator")
async def link(client: PlainClient, code: str) -> None:
    session = client.session

    async def join_account() -> None:
        before = session.player.id
        await session.account.link(code)
        if session.player.id != before:
            client.leave_match()
        client.say(f"Both keys now open {session.player.name}.")

    if code:
        consequences = await session.account.link_consequences(code)
        client.confirm(f"{consequences} Link them?", join_account)
    else:
        made = await session.account.new_link_code()
        client.say(f"Within {LINK_CODE_MINUTES} minutes, connect with your other key and type:")
        client.say(f"link {made}")


@ACCOUNT.command("unlink NUMBER", "remove one of the keys listed by keys")
async def unlink(client: PlainClient, rest: str) -> None:
    key = client.pick(rest)
    if not isinstance(key, AccountKey):
        raise Refusal(RefusalCode.NOT_FOUND, "Type keys, then unlink and a number from that list.")

    async def remove() -> None:
        await client.session.account.remove_key(key.fingerprint)
        client.say("The key is removed.")

    client.confirm(f"Remove the key {key.fingerprint}?", remove)


@ACCOUNT.command("settings", "your settings")
async def settings(client: PlainClient, _rest: str) -> None:
    preferences = client.session.player.preferences
    for word, (field, meaning) in _SETTINGS.items():
        value = getattr(preferences, field)
        chosen = next(choice for choice, means in _choices(field).items() if means == value)
        client.say(f"{word}: {chosen}. {meaning}")
    client.say(f"zone: {preferences.zone}. Every time is shown and read in it.")
    client.say("To change one, type for example: set bots on")


@ACCOUNT.command("set SETTING VALUE", "change a setting, such as: set bell off")
async def change_setting(client: PlainClient, rest: str) -> None:
    word, _, value = rest.lower().replace("colors", "colours").partition(" ")
    if word in ("zone", "timezone"):
        await client.session.account.set_time_zone(value)
        client.say(f"zone: {client.session.player.zone}.")
        return
    if word not in _SETTINGS:
        raise Refusal(RefusalCode.MALFORMED, f"The settings are {listed([*_SETTINGS, 'zone'])}.")
    field = _SETTINGS[word][0]
    choices = _choices(field)
    if value not in choices:
        raise Refusal(RefusalCode.MALFORMED, f"Set {word} to {listed(choices, 'or')}.")
    changed = msgspec.structs.replace(client.session.player.preferences, **{field: choices[value]})
    await client.session.account.set_preferences(changed)
    client.say(f"{word}: {value}.")


@ACCOUNT.command("data", "how to fetch all that is stored about you")
async def data(client: PlainClient, _rest: str) -> None:
    session = client.session
    command = f"data {session.resume_code}" if session.resume_code else "data"
    how = "Open this address:" if session.visitor.in_browser else "In your shell, type:"
    client.say(how, session.own_way(command))


@ACCOUNT.command("delete [account]", "erase your account")
async def delete(client: PlainClient, rest: str) -> None:
    if rest.lower() != "account":
        raise Refusal(RefusalCode.MALFORMED, "To erase your account, type: delete account")
    question = "This resigns your matches, and erases your name, keys and ratings for good. Delete?"
    client.confirm(question, client.session.account.delete)


@on_number(AccountKey)
async def _choose_key(client: PlainClient, _key: AccountKey, number: str) -> None:
    client.say(f"To remove that key, type: unlink {number}")


@ssh_stream_command("data [CODE]", "print all that is stored about you, as JSON")
async def _data(channel: Channel, session: Session, _code: Sequence[str]) -> bool:
    """A guest's code has already been used, to log in."""
    await session.work.in_turn(partial(_send_own_data, channel, session))
    return True


async def _send_own_data(channel: Channel, session: Session) -> None:
    """Send one JSON object, no faster than the client reads. Each key and each match has a line.

    Raises Refusal, and the object is then left unclosed.
    """
    stream = LineStream(channel, session.settings, person=False)
    channel.attach(stream)

    async def send(line: str) -> None:
        data = encode_lines(channel, [line])
        async with session.work.cancellable():
            for start in range(0, len(data), CHUNK_BYTES):
                while channel.congested:
                    await stream.wait()
                channel.write(data[start : start + CHUNK_BYTES])

    account = await session.account.data()
    await send("{")
    for key, value in account.items():
        await send(f"  {json.dumps(key)}: {json.dumps(value)},")
    await send('  "matches": [')
    previous = None
    async for match in session.history.data_of_matches():
        if previous:
            await send(f"    {previous},")
        previous = json.dumps(match)
    if previous:
        await send(f"    {previous}")
    await send("  ]")
    await send("}")
