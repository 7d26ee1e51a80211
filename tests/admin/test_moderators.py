"""Users of the machine give admin commands as themselves."""

import json
import subprocess
import sys

import pytest

from tests.support.admin import admin_json
from tests.support.logins import ADA, BOB, EVE, shared_machine
from tests.support.server import PATIENCE, Server

# Python is started as root, since other users may be unable to read this one.
AS_USER = """
import json, os, sys
from click.testing import CliRunner
from sshgame.cli import main
uid, state, *commands = sys.argv[1:]
CliRunner().invoke(main, ["admin", "--help"])
os.setgroups([]), os.setgid(int(uid)), os.setuid(int(uid))
runs = [CliRunner().invoke(main, ["admin", "--state-dir", state, *c.split()]) for c in commands]
print(json.dumps([(run.exit_code, run.output) for run in runs]))
"""


def admin_as(uid, server, *commands):
    argv = [sys.executable, "-c", AS_USER, str(uid), str(server.state), *commands]
    printed = subprocess.run(argv, capture_output=True, text=True, timeout=PATIENCE, check=True)
    return dict(zip(commands, json.loads(printed.stdout), strict=True))


@pytest.fixture(scope="module")
def machine():
    with shared_machine(moderator_group="crew") as machine:
        machine.play(BOB, "status")
        yield machine


def test_a_moderator_lists_and_sanctions_and_the_log_says_who(machine):
    allowed = ["who", "matches", "player bob", "reports", "mute bob --for 7d", "mutes"]
    allowed += ["rename bob Rob", "rename Rob --release", "ban login:bob", "bans", "players"]
    answers = admin_as(ADA, machine.server, *allowed, "unban login:bob", "unmute rob", "kick rob")
    assert answers.pop("kick rob") == [1, "Error: Rob is not connected.\n"]
    assert {command: said for command, (status, said) in answers.items() if status} == {}
    assert "can no longer chat until 20" in answers["mute bob --for 7d"][1]
    assert answers["bans"][1].splitlines()[1].split()[:2] == ["key", "login:bob"]
    assert answers["players"][1].split()[-4:] == ["muted,", "banned", "1", "login:bob"]
    assert machine.server.logs("command=ban").endswith("by=ada")


def test_a_moderator_can_do_nothing_else_and_others_nothing_at_all(machine):
    name = admin_json(machine.server, "players")[0]["name"]
    rest = [f"recover {name}", f"forget {name} --yes", "revoke login:bob", "say Hi", "drain"]
    answers = admin_as(ADA, machine.server, *rest, "reload", "events", "competitions")
    assert all(status and "A moderator may" in said for status, said in answers.values()), answers
    for status, said in admin_as(EVE, machine.server, "who", f"mute {name}").values():
        assert (status, said) == (1, "Error: Only the operator and the group crew may do that.\n")
    for folder in ("data", "keys"):
        assert (machine.server.state / folder).stat().st_mode & 0o077 == 0


def test_a_login_that_deletes_its_account_comes_back_to_its_mute_and_its_report(machine):
    machine.play(EVE, "plain", stdin="talk You stink\n")
    machine.play(ADA, "plain", stdin="report eve rude\nyes\n")
    admin_as(ADA, machine.server, "mute eve")
    machine.play(EVE, "plain", stdin="delete account\nyes\n")
    gone = admin_as(ADA, machine.server, "mutes", "chat 1")
    assert gone["mutes"][1].split()[-4:-2] == ["login:eve", "-"]
    assert all(each in gone["chat 1"][1] for each in ("eve (deleted)", "You stink", "SHA256:"))
    assert "turned off your chat" in machine.play(EVE, "plain", stdin="talk Again\n").stdout
    assert "is back as eve" in admin_as(ADA, machine.server, "chat 1")["chat 1"][1]


def test_there_is_no_socket_without_the_setting_and_no_start_without_the_group(tmp_path):
    with Server(tmp_path / "plain") as server:
        assert not (server.state / "moderator.sock").exists()
    refused = Server(tmp_path / "typo", settings={"moderator_group": "no-such-group"})
    assert "correct moderator_group" in refused.fail_to_start()
