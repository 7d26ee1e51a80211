"""The operator's commands, run in this process to spare a start of Python for each."""

import json

from click.testing import CliRunner

from sshgame.cli import main


def sshgame(*arguments):
    return CliRunner().invoke(main, [str(word) for word in arguments], catch_exceptions=False)


def admin(server, *arguments):
    return sshgame("admin", *arguments, "--state-dir", server.state)


def admin_json(server, *arguments):
    result = admin(server, *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def play_computer(client, game="battleship"):
    """Begin a match over the JSON protocol, set up, and return its id once play starts."""
    client.send({"type": "computer", "game": game, "level": "admiral"})
    client.expect("view", phase="setup")
    client.send({"type": "move", "move": "place random"})
    return client.expect("view", phase="play")["match"]
