"""The rules, a guided first match, and `help`."""

import msgspec

from sshgame.ai import LEVELS
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import GAMES, AnyGame, find_game
from sshgame.plain.client import PlainClient
from sshgame.plain.features import lobby
from sshgame.plain.match import narration
from sshgame.plain.registry import COMMANDS, Topic, topics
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


@LEARNING.command("help [TOPIC or COMMAND]", "what you can type", "?", "commands")
async def _help(client: PlainClient, rest: str) -> None:
    word, current = rest.lower(), client.current
    if word in topics():
        if word == "setup" and current and current.setting_up:
            client.say(*narration.description_of(current.view).how_to_set_up())
            client.say("To set up as last time: use last. For saved set-ups: help setups.")
        client.say(*(command.explanation for command in topics()[word].commands))
    elif word in COMMANDS:
        client.say(COMMANDS[word].explanation)
    elif word in GAMES:
        await rules(client, word)
    else:
        client.say(*_help_here(client), f"For more, type help and one of: {', '.join(topics())}.")


def _help_here(client: PlainClient) -> list[str]:
    asking = "To hear the position: board, row 3, square B7, fleet, moves C3, clock, last."
    current = client.current
    if client.practising:
        return [client.description().how_to_move(), asking, "Also: try, review, replay, lobby."]
    if client.replaying:
        return ["In a replay: Enter or next, back, turn 12, heat, review, lobby.", asking]
    if current is None:
        return [
            "To play: play, computer, host, join CODE, challenge NAME, learn.",
            "To meet people: who, talk, follow NAME.",
            "Add a game to choose it, such as: play salvo.",
            "Also: lobby, games, rules, matches, watch, history, leaderboard, account, quit.",
            "To solve the daily puzzle: daily.",
        ]
    if not current.view.playing:
        return [asking, "Also: rematch, review, replay, export, rules, lobby, quit."]
    description = narration.description_of(current.view)
    how = "To set up: place random, or shuffle, put, use last, setups, and then ready."
    return [
        how if current.setting_up else description.how_to_move(),
        asking,
        "Also: say, draw, resign, rules, leave, quit.",
    ]
