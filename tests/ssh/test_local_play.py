"""`sshgame play`, run by real UNIX users."""

import json
import re
import signal
import socket
import subprocess
import sys
import termios

import pytest

from sshgame import relay
from sshgame.state_folder import socket_address
from tests.support.admin import admin, sshgame
from tests.support.logins import ADA, BOB, EVE, USERS, shared_machine
from tests.support.openssh import Piped, Terminal, run_ssh
from tests.support.server import PATIENCE
from tests.support.ssh_matches import LOBBY, PLACE, host_room, modes_left_on

pytestmark = pytest.mark.slow

SEND = """
import socket, sys
client = socket.socket(socket.AF_UNIX)
client.connect(sys.argv[1])
client.sendall(sys.stdin.buffer.read())
sys.stdout.buffer.write(client.makefile("rb").read())
"""
LISTEN = """
import os, socket, sys
listener = socket.socket(socket.AF_UNIX)
listener.bind(sys.argv[1])
os.chmod(sys.argv[1], 0o666)
listener.listen()
print(flush=True)
print(len(listener.accept()[0].recv(100)))
"""


@pytest.fixture(scope="module")
def machine():
    with shared_machine(limits={"connections_per_address": 2}) as machine:
        yield machine


def name_of(machine, uid, **how):
    ran = machine.play(uid, "api", **how)
    assert ran.returncode == 0, ran
    return json.loads(ran.stdout.splitlines()[0])["name"]


def test_each_user_has_their_own_account_whatever_they_claim(machine):
    assert (name_of(machine, ADA), name_of(machine, BOB)) == ("ada", "bob")
    assert name_of(machine, BOB, environ={"USER": "ada", "LOGNAME": "ada"}) == "bob"
    machine.server.logs(" connected address=login:ada player=ada ")


def test_a_greeting_cannot_name_another_user_or_a_key(machine, new_key):
    key = new_key()
    assert "You are Victim." in run_ssh(machine.server, key=key, user="Victim").stdout
    claims = {"key": key.with_suffix(".pub").read_text(), "client": "192.0.2.7", "uid": ADA}
    fields = {"version": 1, "command": "plain", "term": None, "size": [0, 0], "variables": {}}
    sent = relay.frames(relay.GREETING, json.dumps(fields | claims).encode())
    argv = [*machine.python_as(BOB), "-c", SEND, machine.socket]
    answer = subprocess.run(argv, input=sent + relay.frames(relay.END, b""), capture_output=True)
    assert b"You are bob." in answer.stdout


def test_a_login_name_is_kept_for_its_user_before_they_ever_play(machine, new_key):
    stranger = run_ssh(machine.server, key=new_key(), user="eve", stdin="name E.V.E\n").stdout
    assert "You are eve2." in stranger and "That name is reserved." in stranger
    said = machine.play(EVE, stdin="name Evelyn\n").stdout
    assert "You are eve." in said and "You are now Evelyn." in said
    assert "That name is reserved." in machine.play(BOB, stdin="name eve\n").stdout
    assert "You are now eve." in machine.play(EVE, stdin="name eve\n").stdout


def test_a_key_can_be_linked_to_a_login(machine, new_key):
    link = re.search(r"(?m)^link \S+", machine.play(ADA, stdin="link\n").stdout)[0]
    key = new_key()
    run_ssh(machine.server, key=key, stdin=f"{link}\nyes\n")
    assert "You are ada." in run_ssh(machine.server, key=key).stdout
    assert "login:ada" in machine.play(ADA, stdin="keys\n").stdout


def test_a_uid_that_is_given_out_again_is_a_new_player(machine):
    assert name_of(machine, ADA) == "ada"
    try:
        machine.set_users({"carol": ADA})
        assert name_of(machine, ADA) == "carol"
        assert f"no user with the uid {BOB}" in machine.play(BOB).stderr
    finally:
        machine.set_users(USERS)


def test_limits_and_bans_count_by_user(machine):
    argv = machine.play_argv(BOB, "api")
    with Piped(None, argv=argv) as one, Piped(None, argv=argv) as two:
        one.expect("hello")
        two.expect("hello")
        assert "Too many connections" in machine.play(BOB, "status").stderr
        assert name_of(machine, ADA) == "ada"
        admin(machine.server, "ban", "bob")
        one.wait()
        two.wait()
    assert "You are banned" in machine.play(BOB, "status").stderr
    assert name_of(machine, ADA) == "ada"
    admin(machine.server, "unban", "bob")
    machine.server.command("admin", "ban", "login:bob")
    assert "You are banned" in machine.play(BOB, "status").stderr
    machine.server.command("admin", "unban", "login:bob")
    assert name_of(machine, BOB) == "bob"


def test_commands_give_their_status_and_leave_input_alone(machine):
    ran = machine.play(ADA, "help")
    assert f"Usage: sshgame play --socket {machine.socket} COMMAND" in ran.stdout
    assert machine.play(ADA, "nonsense").returncode == 2
    script = ["sh", "-c", '"$@" >/dev/null; cat', "sh", *machine.play_argv(ADA, "status")]
    assert subprocess.run(script, input=b"kept", capture_output=True).stdout == b"kept"
    ran = machine.play(ADA, socket=machine.folder / "none")
    assert (ran.returncode, "No game answers at" in ran.stderr) == (1, True)
    assert "--socket PATH" in sshgame("play", "--help").stdout


def test_a_socket_that_anyone_could_have_made_is_told_nothing(machine):
    (shared := machine.folder / "shared").mkdir()
    shared.chmod(0o1777)
    argv = [*machine.python_as(EVE), "-c", LISTEN, shared / "play.sock"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as listener:
        listener.stdout.readline()
        ran = machine.play(ADA, socket=shared / "play.sock")
        assert listener.stdout.read() == b"0\n"
    assert (ran.returncode, ran.stderr.startswith("Not connecting")) == (1, True)


def test_a_server_that_never_answers_holds_up_no_login(tmp_path):
    hurried = "from sshgame import __main__, relay; relay.ANSWER_SECONDS = 0.1; __main__.main()"
    with socket.socket(socket.AF_UNIX) as listener, socket_address(tmp_path / "s") as path:
        listener.bind(path)
        listener.listen()
        command = [sys.executable, "-c", hurried, "play", "--socket", path, "status"]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr) == (1, relay.NO_ANSWER + "\n")


def test_a_private_server_kept_to_a_group_and_moved_to_another_machine(tmp_path, new_key):
    (listed := tmp_path / "listed").write_text(new_key().with_suffix(".pub").read_text())
    with shared_machine(local_group="crew", authorized_keys=str(listed)) as machine:
        assert name_of(machine, ADA) == "ada"
        ran = machine.play(EVE)
        assert (ran.returncode, "members of the group crew" in ran.stderr) == (1, True)
        machine.server.stop()
        assert not machine.socket.exists()
        (machine.folder / "machine-id").write_text("2" * 32)
        machine.server.start()
        assert name_of(machine, ADA) == "ada2"
        code = json.loads(admin(machine.server, "recover", "ada", "--json").stdout)["code"]
        machine.play(ADA, stdin=f"link {code}\nyes\n")
        assert name_of(machine, ADA) == "ada"


def test_a_private_server_with_no_group_admits_no_local_user(new_key, tmp_path):
    (listed := tmp_path / "listed").write_text(new_key().with_suffix(".pub").read_text())
    with shared_machine(authorized_keys=str(listed)) as machine:
        ran = machine.play(ADA, "who")
    assert (ran.returncode, ran.stdout, "private" in ran.stderr) == (1, "", True)


def test_local_users_have_places_that_ssh_cannot_use_up():
    limits = {"connections": 1, "pending_logins": 1}
    with shared_machine(limits=limits) as machine, Piped(machine.server, "api") as remote:
        remote.expect("hello")
        assert "full" in run_ssh(machine.server, "status").stderr
        with socket.create_connection(("127.0.0.1", machine.server.port)) as pending:
            pending.recv(1)
            assert name_of(machine, ADA) == "ada"


def test_an_ignored_signal_stays_ignored(machine):
    with Piped(None, argv=["nohup", *machine.play_argv(ADA, "api")]) as player:
        player.expect("hello")
        player.process.send_signal(signal.SIGHUP)
        player.send({"type": "cancel"})
        player.expect("cancelled")


@pytest.mark.parametrize("locale", ["C", "de_DE.ISO-8859-1", "C.UTF-8"])
def test_the_screen_is_ascii_unless_the_locale_is_utf_8(machine, locale):
    argv = ["env", "-u", "LC_ALL", "-u", "LC_CTYPE", f"LANG={locale}", *machine.play_argv(BOB)]
    with Terminal(None, argv=argv) as player:
        player.sees(LOBBY)
        assert player.output.isascii() == (locale != "C.UTF-8")


def test_a_restart_and_a_crash_are_pauses(machine, new_key):
    server = machine.server
    with Piped(server, "api", key=new_key(), user="Rival") as rival:
        argv = machine.play_argv(ADA, "join", host_room(rival))
        with Terminal(None, argv=argv) as player:
            player.sees("Rival")
            rival.send(PLACE)
            for stop in (server.stop, server.kill):
                stop()
                player.sees(relay.RESTARTING)
                assert modes_left_on(player.output) == []
                server.start()
                player.loses_sight_of(relay.RESTARTING)
                player.sees("Rival")
                assert LOBBY not in player.text
            server.stop()
            player.sees(relay.RESTARTING)
            player.press("q")
            assert player.wait() == 1
            assert termios.tcgetattr(player._pty)[3] & termios.ECHO
    server.start()


def test_a_slow_game_is_returned_to_and_a_program_is_not_kept_waiting(machine):
    with (
        Piped(None, argv=machine.play_argv(BOB, "api")) as program,
        Terminal(None, argv=machine.play_argv(EVE, "plain")) as player,
    ):
        program.send({"type": "host", "game": "salvo", "clock": "3d"})
        player.send(f"join {program.expect('room')['code']}\r")
        program.expect("view")
        player.sees("bob")
        machine.server.stop()
        program.wait()
        player.sees(relay.RESTARTING)
        machine.server.start()
        player.until(lambda: player.output.count(b"Welcome to") == 2)
        player.send("place random\r")
        player.sees("Waiting for bob to set up.")


def test_an_account_takes_its_time_zone_from_sshgame_play(machine):
    said = machine.play(EVE, stdin="settings\n", environ={"TZ": ":Asia/Tokyo"}).stdout
    assert "zone: Asia/Tokyo" in said
