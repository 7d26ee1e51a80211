"""`help`: what can be typed here, and every command by its topic."""

from sshgame.games import GAMES
from sshgame.plain.client import PlainClient
from sshgame.plain.features import (
    learning,
)
from sshgame.plain.match import narration
from sshgame.plain.registry import (
    COMMANDS,
    topics,
)


@learning.LEARNING.command("help [TOPIC or COMMAND]", "what you can type", "?", "commands")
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
        await learning.rules(client, word)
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
