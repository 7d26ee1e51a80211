"""Set-ups to use again: the last one, those saved by name, and a game's presets."""

from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.offered_games import config_from_words, split_words
from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.backend.setups import NamedSetup, SetupKind, SetupNameTaken, Setups
from sshgame.games import GAMES
from sshgame.plain.client import PlainClient
from sshgame.plain.registry import Topic

SETUPS = Topic("setups", place=25)


def _line(setup: NamedSetup) -> str:
    if setup.fault:
        return f"{setup.name}: for other options."
    if setup.kind is SetupKind.LAST:
        return f"{setup.name}: as last time."
    return f"{setup.name}: {setup.summary or 'saved'}."


@SETUPS.command("setups [GAME OPTIONS]", "your saved set-ups, and the ready-made ones", "set-ups")
async def list_setups(client: PlainClient, rest: str) -> None:
    if client.current and not rest:
        config = client.current.view.config
    else:
        config = config_from_words(client.session.backend.settings, split_words(rest))
    if available := await client.session.use(Setups).available(config):
        client.say(f"Set-ups for {config.variant}:", *map(_line, available))
        client.say("While setting up, type use and a name.")
    else:
        client.say(f"You have no set-ups for {config.variant}. In a match, type save and a name.")


@SETUPS.command("use NAME", "take a saved or ready-made set-up; use last is as last time")
async def use(client: PlainClient, rest: str) -> None:
    current = client.require_match()
    current.draft(
        await client.session.use(Setups).find(current.view.config, current.setup_seat(), rest)
    )
    description = current.description()
    client.say(*description.fleet(description.sides[0]), "Type ready to play with this.")


@SETUPS.command("save NAME", "keep this match's set-up, to use again")
async def save(client: PlainClient, rest: str) -> None:
    current = client.require_match()
    view = current.view
    if view.seat is None:
        raise Refusal(RefusalCode.FORBIDDEN, "You are only watching this match.")
    setup = view.game.setups[view.seat] or current.handle.notes.get(DRAFT_NOTE)
    if setup is None:
        raise Refusal(RefusalCode.ILLEGAL, "You have no set-up yet. Type fleet to be dealt one.")

    async def store(*, replace: bool) -> None:
        name = await client.session.use(Setups).save(view.config, rest, setup, replace=replace)
        client.say(f"Saved. In another match, type: use {name}")

    try:
        await store(replace=False)
    except SetupNameTaken as taken:
        client.confirm(f"{taken} Replace it?", partial(store, replace=True))


@SETUPS.command("forget [GAME] NAME", "delete a saved set-up; outside a match, name its game")
async def forget(client: PlainClient, rest: str) -> None:
    first, _, name = rest.partition(" ")
    if client.current and rest:
        game, name = client.current.view.config.game, rest
    elif first.lower() in GAMES and name:
        game = GAMES[first.lower()]
    else:
        raise Refusal(
            RefusalCode.MALFORMED, "Write forget NAME in a match, or forget GAME NAME in the lobby."
        )
    await client.session.use(Setups).forget(game, name)
    client.say("That set-up is deleted.")
