"""The line front ends through the real server and the real ssh."""

import json
import re
import subprocess
import sys

import pytest

from sshgame.backend.history.export import parse_export
from tests.support.admin import admin, admin_json
from tests.support.line_clients import DOCS, FLEET, GAME_NAMES, SETUPS, checked
from tests.support.openssh import Piped, Terminal, make_key, run_ssh, ssh_command
from tests.support.server import PATIENCE, Server, clean_environment

SHIPS = "A1 B1 C1 D1 E1 A2 B2 C2 D2 A3 B3 C3 A4 B4"
# Each seat's moves in turn, by which seat 0 wins.
SCRIPTS = {
    "battleship": [f"fire {square}" for square in SHIPS.split() for _ in range(2)][:-1],
    "salvo": [
        f"fire {SHIPS[:20]}",
        "fire J1 J2 J3 J4 J5 J6 J7",
        f"fire {SHIPS[21:]}",
        "fire I1 I2 I3 I4",
    ],
    "flagship": ["move A3 A4", "move C6 C5", "attack A4 A5 A6"],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def messages(bot):
    return [checked(line) for line in bot.output.splitlines()]


def test_the_example_bot_plays_a_whole_match(server):
    bot = DOCS / "example_bot.py"
    assert len(bot.read_text().splitlines()) < 60
    command = [sys.executable, "-I", "-S", bot, *ssh_command(server, user="guest")[1:]]
    played = subprocess.run(
        command, capture_output=True, text=True, env=clean_environment(), timeout=2 * PATIENCE
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert re.fullmatch(r"(Won|Lost) after \d+ shots\.\n", played.stdout)


def test_the_resident_bot_takes_a_challenge_and_finishes_it_after_a_kill(tmp_path):
    ada, robby = make_key(tmp_path / "ada"), make_key(tmp_path / "robby")
    with Server(tmp_path / "server") as server:
        ssh = [word for word in ssh_command(server, key=robby, user="robby")[1:] if word != "--"]
        argv = [sys.executable, "-I", "-S", DOCS / "example_resident_bot.py", *ssh]
        with Piped(server, argv=argv) as bot:
            bot.sees("Connected as robby.")
            with Piped(server, "api", key=ada) as client:
                client.send({"type": "challenge", "name": "robby", "game": "salvo", "rated": True})
                match = client.expect("view")["match"]
            server.kill()
            server.start()
            with Piped(server, "api", key=ada) as client:
                client.send({"type": "resume", "match": match})
                for turn, move in enumerate(("place random", "fire A1 A2 A3 A4 A5 A6 A7")):
                    client.send({"type": "move", "move": move})
                    while client.expect("view")["turn"] == turn:
                        pass
                client.send({"type": "resign"})
                bot.sees(f"Match {match}: won.")
        assert "1. robby (bot), 1742?" in run_ssh(server, "leaderboard salvo bots").stdout


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_bot_and_a_reader_play_a_whole_match_before_a_spectator(server, game, tmp_path):
    key = make_key(tmp_path / "key")
    with Piped(server, "api", key=key) as bot:
        bot.send({"type": "host", "game": game})
        code = bot.expect("room")["code"]
        with Piped(server, f"join {code}", user="guest") as reader:
            view = bot.expect("view")
            assert "(bot)" in reader.sees("You play")
            with Piped(server, f"watch {code}", user="guest") as spectator:
                spectator.sees("You are watching")
                for seq, move in enumerate([*SETUPS[game], *SCRIPTS[game]]):
                    assert view["result"] is None
                    mine = seq % 2 == view["seat"]
                    bot.send({"type": "move", "move": move}) if mine else reader.send(move.lower())
                    view = bot.expect("view", seq=seq + 1)
                spectator.sees(" won: ")
            assert view["result"]["winner"] == 0
            assert reader.sees(" won: ").startswith("You won") == (view["seat"] == 1)
            reader.end_input()
            assert reader.wait() == 0
            assert re.fullmatch(rb"[ -~\n]+", reader.output)
        bot.end_input()
        assert bot.wait() == 0
    assert messages(bot)[0]["type"] == "hello"
    exported = run_ssh(server, f"export {view['match']}", key=key)
    assert [move for _, move in parse_export(exported.stdout.encode()).moves[2:]] == SCRIPTS[game]
    private = run_ssh(server, f"export {view['match']}", user="guest")
    assert (private.returncode, private.stdout, private.stderr) == (
        1,
        "",
        "That match is private.\n",
    )


def test_a_plain_player_at_a_dumb_terminal_meets_the_full_screen(server):
    with Terminal(server, term="dumb", user="guest") as reader:
        reader.sees("Press Enter")
        reader.press("hosx", "backspace", "up", "t", "enter")
        reader.sees("Your friend")
        code = re.search(r"host +\nRoom (\S+) is open", reader.text)[1]
        with Terminal(server, f"join {code}", user="guest") as screen:
            reader.sees("Set up your fleet")
            reader.press(FLEET, "enter", "say ahoy there", "enter")
            screen.sees("ahoy there")
            screen.press("enter")
            reader.sees("Both fleets are placed.")
            if reader.sees("Your move.", "to move.") == "Your move.":
                reader.press("j10", "enter")
                reader.sees("You fire at J10")
            screen.sees("Your shot.")
            screen.press("a1", "enter")
            reader.sees("fires at A1: hit on your battleship.")
            reader.press("ctrl+c")
            assert reader.wait() == 0
        assert re.search(rb"To get back to your match: ssh .* plain resume ", reader.output)
        assert b"\x1b" not in reader.output


def test_bad_lines_over_ssh_leave_the_match_going(server):
    lines = [b'{"type":"computer","game":"salvo","level":"cadet"}', b"{", b"\xff", b"[" * 4000]
    lines += [b"x" * 1_000_000, b'{"type":"move","move":1}', b'{"type":"resign"}']
    with Piped(server, "api", user="guest") as bot:
        bot.send(b"\r\n".join(lines))
        bot.end_input()
        assert bot.wait() == 0
    answers = messages(bot)
    assert [answer["code"] for answer in answers if answer["type"] == "error"] == [
        "malformed",
        "malformed",
        "malformed",
        "limit",
        "malformed",
    ]
    assert answers[-1]["result"]["reason"] == "resigned"


def test_piped_plain_lines_are_answered(server):
    typed = "computer cadet\r\nplace random\r\nb7\r\nsquare b7\r\n"
    piped = run_ssh(server, "plain", stdin=typed, user="guest")
    assert piped.returncode == 0
    assert re.search("You fire at B7: .*Their B7: (miss|hit)", piped.stdout, re.DOTALL)


def test_a_slow_game_by_pipes_and_status(server, tmp_path):
    ada, grace = make_key(tmp_path / "ada"), make_key(tmp_path / "grace")

    def pipe(key, *sent):
        stdin = "".join(json.dumps(message) + "\n" for message in sent)
        return list(map(checked, run_ssh(server, "api", stdin=stdin, key=key).stdout.splitlines()))

    assert run_ssh(server, "status", key=ada).stdout == ""
    _, room = pipe(ada, {"type": "host", "game": "salvo", "clock": "3d"})
    view = pipe(grace, {"type": "join", "code": room["code"]}, {"type": "move", "move": FLEET})[1]
    status = run_ssh(server, "status", key=ada)
    assert status.returncode == 0
    assert re.fullmatch(f"Your move: Salvo, 3 days a move, .* {view['match']}\n", status.stdout)
    assert run_ssh(server, "status", key=grace).stdout == ""
    assert "still in play" in run_ssh(server, f"export {view['match']}", key=ada).stderr
    assert run_ssh(server, "leaderboard salvo").stdout == "Salvo: no rated match yet.\n"


def test_the_line_that_is_sent_round_enters_and_the_operator_runs_it(server, tmp_path):
    with Piped(server, "api", key=make_key(tmp_path / "key")) as bot:
        bot.send({"type": "organise", "format": "arena", "name": "Tea", "game": "battleship"})
        code = bot.expect("competition")["code"]
    wrong = run_ssh(server, "enter ZZZZ-ZZZZ", user="guest")
    assert (wrong.returncode, wrong.stdout) == (1, "No competition has that code.\n")
    with (
        Terminal(server, f"enter {code}") as screen,
        Piped(server, f"enter {code}", user="guest") as reader,
    ):
        screen.sees("You are in")
        reader.sees("You are in")
        assert admin_json(server, "competitions", code, "--start")["state"] == "running"
        screen.sees("Enter when ready")
        reader.sees("Set up your fleet")
        assert len(run_ssh(server, f"standings {code} csv", user="guest").stdout.splitlines()) == 3
        assert "cancelled" in admin(server, "competitions", code, "--cancel").stdout
        reader.sees('"Tea" was cancelled.')
    with Terminal(server, f"enter {code}") as latecomer:
        latecomer.sees("Cancelled at")
