"""The rules, and a guided first match."""

import msgspec

from sshgame.ai import LEVELS
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import AnyGame, find_game
from sshgame.plain.client import PlainClient
from sshgame.plain.features import lobby
from sshgame.plain.registry import (
    Topic,
)
from sshgame.words import listed

LEARNING = Topic("learning", place=15)


def _game(client: PlainClient, command: str, typed: str) -> AnyGame:
    if typed:
        return find_game(typed)
    if client.current:
        return client.handle.view.config.game
    choices = (f"{command} {game.name}" for game in client.session.backend.games)
    raise Refusal(RefusalCode.MALFORMED, f"Which game? Type {listed(choices, 'or')}.")


@LEARNING.command("rules [GAME]", "how a game is played")
async def rules(client: PlainClient, rest: str) -> None:
    for section in _game(client, "rules", rest).manual:
        client.say(f"{section.heading}:", *section.paragraphs)


@LEARNING.command("learn [GAME]", "a guided first match against the computer", "tutorial")
async def learn(client: PlainClient, rest: str) -> None:
    game, session = _game(client, "learn", rest), client.session
    client.wants_tips = True
    try:
        await lobby.computer(client, f"{LEVELS[0]} {game.name}")
    finally:
        client.wants_tips = False
    preferences = session.player.preferences
    learnt = tuple(dict.fromkeys((*preferences.learnt, game.name)))
    await session.account.set_preferences(msgspec.structs.replace(preferences, learnt=learnt))
