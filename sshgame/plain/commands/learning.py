"""The rules, and a guided first match."""

import msgspec

from sshgame.backend import LEVELS, Refusal, RefusalCode
from sshgame.games import AnyGame, find_game
from sshgame.plain import listings
from sshgame.plain.commands import lobby
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console

LEARNING = Topic("learning")


def _game(console: Console, command: str, typed: str) -> AnyGame:
    if typed:
        return find_game(typed)
    if console.sitting:
        return console.handle.view.config.game
    choices = (f"{command} {game.name}" for game in console.session.backend.games)
    raise Refusal(RefusalCode.MALFORMED, f"Which game? Type {listings.listed(choices, 'or')}.")


@LEARNING.command("rules [GAME]", "how a game is played")
async def rules(console: Console, rest: str) -> None:
    for section in _game(console, "rules", rest).manual:
        console.say(f"{section.heading}:", *section.paragraphs)


@LEARNING.command("learn [GAME]", "a guided first match against the computer", "tutorial")
async def learn(console: Console, rest: str) -> None:
    game, session = _game(console, "learn", rest), console.session
    console.wants_guide = True
    try:
        await lobby.computer(console, f"{LEVELS[0]} {game.name}")
    finally:
        console.wants_guide = False
    preferences = session.player.preferences
    learnt = tuple(dict.fromkeys((*preferences.learnt, game.name)))
    await session.account.set_preferences(msgspec.structs.replace(preferences, learnt=learnt))
