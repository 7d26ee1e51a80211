"""`sshgame admin` against a real server, with players on real SSH."""

import json
import os
import socket
import stat
import subprocess
from contextlib import ExitStack

import pytest

from sshgame.config import StateFolder, socket_address
from sshgame.server.admin_socket import LONGEST_REQUEST
from tests.support.admin import admin, admin_json, play_computer, sshgame
from tests.support.openssh import Piped, Terminal, fingerprint, make_key, run_ssh
from tests.support.server import PATIENCE, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its state folder is too deep for a socket's address."""
    with Server(tmp_path_factory.mktemp("admin") / ("deep" * 30)) as server:
        yield server


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path / "key")


def test_seeing_and_moderating_a_player(server, key):
    with Piped(server, "api", key=key, user="Ada") as ada:
        match = play_computer(ada)
        assert admin(server, "mute", "ada").stdout == "Ada can no longer chat.\n"
        heading, *rows = admin(server, "who").stdout.splitlines()
        (row,) = [row for row in rows if row.startswith("Ada (muted)  api")]
        assert row[heading.index("MATCH") :].split() == [match, fingerprint(key)]
        admin(server, "unmute", "ada")
        assert admin_json(server, "rename", "Ada", "Ada L") == {"was": "Ada", "name": "Ada L"}
        assert "Ada L (bot)" in admin(server, "matches").stdout
        assert admin(server, "kick", "Ada", "L", "--reason", "lunch").exit_code == 0
        assert ada.expect("ended")["reason"].startswith("The operator disconnected you: lunch")
    assert "Add --yes" in admin(server, "forget", "ada l").stderr
    assert admin(server, "forget", "ada l", "--yes").stdout == "Ada L is erased.\n"
    assert match not in [each["id"] for each in admin_json(server, "matches")]
    assert server.logs("command=forget").endswith(" admin command=forget")


def test_saying_reaches_a_screen(server):
    with Terminal(server) as guest:
        guest.sees("Quick match")
        admin(server, "say", "Back", "at [bold]noon")
        guest.sees("Back at [bold]noon")


def test_a_ban_stands_after_reconnecting_and_restarting(server, key):
    with Piped(server, "api", key=key) as player:
        player.expect("hello")
        admin(server, "ban", fingerprint(key), "--for", "2h", "--reason", "spam")
        assert "banned" in player.expect("ended")["reason"]
    assert "banned" in run_ssh(server, "status", key=key).stderr
    # A kill leaves the old socket behind.
    server.kill()
    assert "No server is running" in admin(server, "who").stderr
    server.start()
    assert "UTC: spam" in run_ssh(server, "status", key=key).stderr
    assert fingerprint(key) in admin(server, "bans").stdout
    admin(server, "unban", fingerprint(key))
    assert run_ssh(server, "status", key=key).returncode == 0


def test_drain_waits_for_the_last_live_match(server, key):
    command = [*server.program, "admin", "--state-dir", server.state, "drain", "--wait"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with Piped(server, "api", key=key) as player:
        play_computer(player)
        with subprocess.Popen(command, text=True, env=server.environ, **pipes) as drain:
            try:
                assert drain.stderr.readline().startswith("Waiting for")
                player.send({"type": "abort"})
                player.expect("view", phase="over")
                assert drain.communicate(timeout=PATIENCE)[0] == "Draining: 0 live matches left.\n"
            finally:
                drain.kill()
        player.send({"type": "seek", "game": "salvo"})
        assert player.expect("error")["code"] == "limit"
        assert admin_json(server, "drain", "--cancel")["draining"] is False
        play_computer(player)


def test_a_refusal_is_one_line_and_json_too(server):
    result = sshgame("admin", "--json", "--state-dir", server.state, "kick", "Nobody")
    assert result.exit_code == 1
    assert result.stderr == f"Error: {json.loads(result.stdout)['error']}\n"
    assert 'no player "Nobody"' in result.stderr


def test_only_the_operator_can_open_the_socket(server):
    state = StateFolder(server.state)
    for path, mode in ((state.data, 0o700), (state.admin_socket, 0o600)):
        assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_uid) == (mode, os.geteuid())


def ask_raw(server, line):
    with socket.socket(socket.AF_UNIX) as client:
        with socket_address(StateFolder(server.state).admin_socket) as address:
            client.connect(address)
        client.sendall(line + b"\n")
        with client.makefile() as answers:
            return json.loads(answers.readline())


def test_a_request_that_makes_no_sense_is_answered(server):
    longest = b'{"command": "bans"}'.ljust(LONGEST_REQUEST)
    assert "result" in ask_raw(server, longest)
    unknown = [b'{"command": "_hall"}', b'{"command": "who", "x": 1}', b'{"command": []}']
    for line in (b"", b"\xff", b"7", b"[" * 9999, longest + b" ", *unknown):
        assert "did not understand" in ask_raw(server, line)["error"]


def test_one_socket_speaks_for_all_workers(tmp_path, postgres, postgres_url):
    with (
        Server(tmp_path, database=postgres_url, arguments=["--workers", "2"]) as server,
        ExitStack() as stack,
    ):
        guests = [stack.enter_context(Piped(server, "api", user="guest")) for _ in range(4)]
        for guest in guests:
            guest.expect("hello")
        assert len(admin_json(server, "who")) == len(guests)
        admin(server, "drain")
        assert postgres.query("SELECT draining FROM servers", postgres_url) == [(1,), (1,)]
        admin(server, "kick", "127.0.0.1")
        for guest in guests:
            assert "disconnected you" in guest.expect("ended")["reason"]


def test_from_a_report_to_a_mute_and_from_a_lost_key_to_the_account(server, tmp_path):
    keys = {name: make_key(tmp_path / name) for name in ("ines", "jon", "laptop")}
    command = [*server.program, "admin", "events", "--state-dir", server.state]
    with ExitStack() as stack:
        follower = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(follower.terminate)
        events = map(json.loads, follower.stdout)
        assert next(events)["event"] == "following"
        ines, jon = (
            stack.enter_context(Piped(server, "api", key=keys[name], user=name))
            for name in ("ines", "jon")
        )
        ines.send({"type": "host", "game": "salvo"})
        jon.send({"type": "join", "code": ines.expect("room")["code"]})
        jon.send({"type": "chat", "text": "You stink"})
        ines.expect("chat")
        ines.send({"type": "report", "reason": "Rude\u001b]0;title\u0007"})
        number = ines.expect("reported")["report"]
        event = next(event for event in events if event["event"] == "reported")
        assert (event["report"], event["player"], event["by"]) == (number, "jon", "ines")
    shown = admin(server, "reports").stdout + admin(server, "chat", number).stdout
    assert "jon   You stink" in shown and "Rude" in shown and "\x1b" not in shown
    admin(server, "mute", "jon")
    assert "jon" in admin(server, "mutes").stdout
    assert "is closed" in admin(server, "reports", "--close", number).stdout
    looked_up = admin(server, "player", "JON").stdout
    assert "Muted       yes" in looked_up and fingerprint(keys["jon"]) in looked_up

    code = admin_json(server, "recover", "ines")["code"]
    assert "0 keys left" in admin(server, "revoke", fingerprint(keys["ines"])).stdout
    run_ssh(server, "plain", key=keys["laptop"], stdin=f"link {code}\nyes\n")
    data = json.loads(run_ssh(server, "data", key=keys["laptop"]).stdout)
    assert (data["name"], len(data["matches"]), len(data["reports"])) == ("ines", 1, 1)
    assert code not in server.log() and "Rude" not in server.log()


def test_a_guest_fetches_their_data_by_their_code(server):
    with Piped(server, "api", user="guest") as guest:
        hello = guest.expect("hello")
        ran = run_ssh(server, f"data {hello['resume_code']}", user="guest")
    assert json.loads(ran.stdout)["name"] == hello["name"]


def test_extending_and_finishing_an_arena(server, key):
    with Piped(server, "api", key=key, user="Olga") as olga:
        terms = {"format": "arena", "name": "Cup", "game": "salvo", "starts_at": "now"}
        olga.send({"type": "organise", **terms})
        code = olga.expect("competition")["code"]
        assert admin_json(server, "competitions", code, "--extend", "15m")["minutes"] == 60
        final = admin_json(server, "competitions", code, "--finish")
        assert (final["state"], final["cancelled"]) == ("over", False)
