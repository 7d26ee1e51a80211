"""A player's name, keys and settings."""

from typing import get_args, get_type_hints

import msgspec

from sshgame.backend import (
    KEY_BENEFITS,
    LINK_CODE_MINUTES,
    AccountKey,
    Preferences,
    Refusal,
    RefusalCode,
)
from sshgame.plain import listings
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console

ACCOUNT = Topic("account")

# By the word for it: the field of Preferences, and what it is for.
_SETTINGS = {
    "bots": ("allow_bots", "Quick match may pair you with someone's program."),
    "bell": ("bell", "Rings when an opponent is found."),
    "colours": ("colours", "For the full screen."),
    "glyphs": ("glyphs", "For the full screen."),
    "motion": ("motion", "For the full screen."),
}


def _choices(field: str) -> dict[str, object]:
    words = get_args(get_type_hints(Preferences)[field])
    return {word: word for word in words} if words else {"on": True, "off": False}


def resume_advice(code: str) -> str:
    return f"If you are cut off, connect again and type: resume {code}"


@ACCOUNT.command("account", "who you are here", "whoami")
async def account(console: Console, _rest: str) -> None:
    session = console.session
    console.say(f"You are {session.player.name}.")
    if session.resume_code:
        console.say(KEY_BENEFITS, resume_advice(session.resume_code))
    else:
        console.say("Type profile for your ratings, or help account.")


@ACCOUNT.command("name NAME", "change your name", "rename")
async def name(console: Console, rest: str) -> None:
    await console.session.account.rename(rest)
    console.say(f"You are now {console.session.player.name}.")


@ACCOUNT.command("keys", "the SSH keys of your account")
async def keys(console: Console, _rest: str) -> None:
    console.enumerate(
        (
            key,
            f"{key.algorithm}, added {listings.date(key.added_at)}{', in use' * key.in_use}. "
            f"{key.fingerprint}",
        )
        for key in await console.session.account.keys()
    )
    advice = "Type link to add a key, or unlink and a number to remove one."
    console.say(advice if console.numbered else KEY_BENEFITS)


@ACCOUNT.command("link [CODE]", "get a code; then type it here from your other key")
async def link(console: Console, code: str) -> None:
    session = console.session

    async def join_account() -> None:
        await session.account.link(code)
        console.get_up()
        console.say(f"This key now belongs to {session.player.name}.")

    if code:
        console.confirm("Move this key to the account that made the code?", join_account)
    else:
        made = await session.account.new_link_code()
        console.say(f"Within {LINK_CODE_MINUTES} minutes, connect with your other key and type:")
        console.say(f"link {made}")


@ACCOUNT.command("unlink NUMBER", "remove one of the keys listed by keys")
async def unlink(console: Console, rest: str) -> None:
    key = console.pick(rest)
    if not isinstance(key, AccountKey):
        raise Refusal(RefusalCode.NOT_FOUND, "Type keys, then unlink and a number from that list.")

    async def remove() -> None:
        await console.session.account.remove_key(key.fingerprint)
        console.say("The key is removed.")

    console.confirm(f"Remove the key {key.fingerprint}?", remove)


@ACCOUNT.command("settings", "your settings")
async def settings(console: Console, _rest: str) -> None:
    preferences = console.session.player.preferences
    for word, (field, meaning) in _SETTINGS.items():
        value = getattr(preferences, field)
        chosen = next(choice for choice, means in _choices(field).items() if means == value)
        console.say(f"{word}: {chosen}. {meaning}")
    console.say("To change one, type for example: set bots on")


@ACCOUNT.command("set SETTING VALUE", "change a setting, such as: set bell off")
async def change_setting(console: Console, rest: str) -> None:
    word, _, value = rest.lower().replace("colors", "colours").partition(" ")
    if word not in _SETTINGS:
        raise Refusal(RefusalCode.MALFORMED, f"The settings are {listings.listed(_SETTINGS)}.")
    field = _SETTINGS[word][0]
    choices = _choices(field)
    if value not in choices:
        raise Refusal(RefusalCode.MALFORMED, f"Set {word} to {listings.listed(choices, 'or')}.")
    changed = msgspec.structs.replace(console.session.player.preferences, **{field: choices[value]})
    await console.session.account.set_preferences(changed)
    console.say(f"{word}: {value}.")


@ACCOUNT.command("delete [account]", "erase your account")
async def delete(console: Console, rest: str) -> None:
    if rest.lower() != "account":
        raise Refusal(RefusalCode.MALFORMED, "To erase your account, type: delete account")
    question = "This resigns your matches, and erases your name, keys and ratings for good. Delete?"
    console.confirm(question, console.session.account.delete)
