"""The relay behind a real sshd, and the server's end of it on its own."""

import asyncio
import getpass
import json
import os
import random
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sshgame import relay
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway.public_keys import read_public_key
from sshgame.installation.system_files import sshd_closes_unused
from sshgame.unix.framed import read_greeting
from sshgame.unix.relayed import RelayGreeting
from tests.support.admin import admin
from tests.support.openssh import Piped, Terminal, asyncssh, connect, fingerprint, run_ssh
from tests.support.server import PATIENCE, Server, wait_until
from tests.support.ssh_matches import LOBBY, fire_at_the_computer, host_room, modes_left_on
from tests.support.sshd import RELAY_ACCOUNT, Sshd

GREETING = {
    "version": 1,
    "client": "192.0.2.7",
    "local": "192.0.2.1",
    "port": 22,
    "key": None,
    "command": "help",
    "term": None,
    "size": [0, 0],
    "variables": {},
}


@contextmanager
def relaying(user, **settings):
    # Short, since a socket's path has a limit.
    with TemporaryDirectory(dir="/tmp") as folder:
        path = Path(folder, "relay.sock")
        options = {"relay_socket": str(path), "relay_user": user, **settings}
        with Server(Path(folder, "server"), settings=options) as server:
            server.relay_socket = path
            yield server


@pytest.fixture(scope="module")
def game():
    with relaying(RELAY_ACCOUNT) as server:
        yield server


@pytest.fixture(scope="module")
def sshd(game):
    with Sshd(game.relay_socket) as sshd:
        yield sshd


@pytest.fixture(scope="module")
def trusting():
    """A server that takes this very process for the relay."""
    with relaying(getpass.getuser()) as server:
        yield server


def converse(server, data):
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(PATIENCE)
        client.connect(str(server.relay_socket))
        reader, frames = relay.FrameReader(), []
        with suppress(ConnectionError):
            client.sendall(data)
        with suppress(ConnectionError):
            while not any(kind == relay.EXIT for kind, _ in frames) and (got := client.recv(4096)):
                frames += reader.feed(got)
    return frames


def greeting(**changes):
    return relay.frames(relay.GREETING, json.dumps(GREETING | changes).encode())


def test_a_key_is_the_same_account_through_sshd(game, sshd, new_key):
    key = new_key()
    with Piped(game, "api", key=key) as direct:
        name = direct.expect("hello")["name"]
    since = len(game.log())
    with Piped(sshd, "api", key=key, user=sshd.user) as bot:
        assert bot.expect("hello")["name"] == name
        assert fire_at_the_computer(bot) == "B7"
        bot.end_input()
        assert bot.wait() == 0
    assert fingerprint(key) in game.logs(" connected address=127.0.0.1 ", since)


def test_commands_and_exit_statuses_pass_through_sshd(sshd, new_key):
    how = {"key": new_key(), "user": sshd.user}
    ran = run_ssh(sshd, "help", **how)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert f"ssh -t -p {sshd.port} {RELAY_ACCOUNT}@" in ran.stdout
    assert f"without one: ssh -p {sshd.port} -o PubkeyAuthentication=no " in ran.stdout
    ran = run_ssh(sshd, "id; $(id)", **how)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert 'no command "id;"' in ran.stderr
    ran = run_ssh(sshd, "api", stdin=" " * 300_000 + '\n{"type":"cancel"}\n', **how)
    assert json.loads(ran.stdout.splitlines()[-1]) == {"type": "cancelled"}


def test_through_sshd_a_guest_is_one_who_offers_no_key():
    line = ConnectCommand("harbour", 22, "games").ssh_line(user="guest")
    assert line == "ssh -o PubkeyAuthentication=no games@harbour"


def test_screens_resize_and_are_given_back_through_sshd(game, sshd, new_key):
    how = {"key": new_key(), "user": sshd.user, "environ": {"COLORTERM": "truecolor"}}
    with Piped(game, "api", key=new_key(), user="Direct") as rival:
        code = host_room(rival)
        with Terminal(sshd, f"join {code}", **how) as player:
            player.sees("Direct")
            assert b"38;2;" in player.output
            player.resize(30, 5)
            player.loses_sight_of("Direct")
            player.resize(100, 30)
            player.sees("Direct")
            player.press("enter")
            while len(rival.expect("view")["to_move"]) == 2:
                pass
            player.press("ctrl+c")
            assert player.wait() == 0
            assert "To get back to your match" in player.text
            assert modes_left_on(player.output) == []


def test_a_guest_comes_through_sshd_and_a_public_key_alone_is_one(sshd, new_key):
    if not sshd.private_system:
        pytest.skip("guests need PAM, which only root can give a throwaway sshd")
    key = new_key()
    key.unlink()
    for how in ({}, {"key": f"{key}.pub"}):
        assert "You are Guest" in run_ssh(sshd, user=sshd.user, **how).stdout


async def test_sshd_lets_nobody_reach_the_socket_or_name_a_key(game, sshd, new_key, tmp_path):
    victim, own = new_key(), new_key()
    claim = tmp_path / "claim"
    claim.write_text(f"publickey {victim.with_suffix('.pub').read_text()}")
    async with connect(sshd, key=own, user=sshd.user) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(game.relay_socket))
        forged = {"SSH_USER_AUTH": str(claim), "SSH_CONNECTION": "192.0.2.9 1 192.0.2.1 22"}
        assert (await connection.run("status", env=forged)).exit_status == 0
    assert "address=127.0.0.1" in game.logs(fingerprint(own).replace("+", r"\+"))
    assert fingerprint(victim) not in game.log()


async def test_sshd_closes_a_connection_that_starts_no_game(new_key, monkeypatch):
    if not sshd_closes_unused():
        pytest.skip("sshd is older than 9.2")
    monkeypatch.setattr(relay, "UNUSED_SECONDS", 1)
    with relaying(RELAY_ACCOUNT) as game, Sshd(game.relay_socket) as sshd:
        connection = await connect(sshd, key=new_key(), user=sshd.user)
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
        wait_until(lambda: "terminating inactive connection" in sshd.log(), sshd.log)


def test_a_relay_that_stops_reading_is_cut_off_after_its_visit():
    with relaying(getpass.getuser(), limits={"login_seconds": 1}) as server:
        process = psutil.Process(server.pid)
        before = len(process.net_connections("unix"))
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(server.relay_socket))
            asking = relay.frames(relay.DATA, b"rules flagship\n" * 200)
            client.sendall(greeting(command="plain") + asking)
            # More than the kernel holds, so that the rest waits in the server.
            wait_until(lambda: len(client.recv(1 << 20, socket.MSG_PEEK)) > 10_000)
            admin(server, "kick", GREETING["client"])
            wait_until(lambda: len(process.net_connections("unix")) == before, seconds=15)


def test_a_killed_server_leaves_no_terminal_in_disorder(game, sshd, new_key):
    how = {"key": new_key(), "user": sshd.user}
    with Terminal(sshd, **how) as player:
        player.sees(LOBBY)
        game.kill()
        player.sees(relay.RESTARTING)
        assert modes_left_on(player.output) == []
        player.press("ctrl+c")
        assert player.wait() == 1
    assert "not running just now" in run_ssh(sshd, **how).stderr
    game.start()


def test_guests_are_put_back_after_a_restart(game, sshd):
    if not sshd.private_system:
        pytest.skip("guests need PAM, which only root can give a throwaway sshd")
    with (
        Terminal(sshd, "plain", user=sshd.user) as playing,
        Terminal(sshd, user=sshd.user) as idle,
    ):
        idle.sees(LOBBY)
        playing.send("computer battleship cadet\r")
        playing.sees("If you are cut off")
        (name,) = re.findall(rb"You are Guest \d+", playing.output)
        assert game.stop() == 0
        idle.sees(relay.RESTARTING)
        game.start()
        playing.sees("Back to your unfinished match")
        assert playing.output.count(name) == 2
        idle.sees(LOBBY)
    assert "wrong_code" not in game.log()


def test_no_other_local_user_can_pose_as_the_relay(new_key):
    victim = new_key().with_suffix(".pub").read_text()
    with relaying("daemon") as server:
        if os.geteuid() == 0:
            assert server.relay_socket.stat().st_mode & 0o777 == 0o660
        frames = converse(server, greeting(key=victim, command="api"))
        assert frames == [
            (relay.ERROR, b"This account may not use the relay. Connect with ssh.\r\n"),
            (relay.EXIT, b"\x01"),
        ]
        server.logs("refused address=local reason=relay_user")
    assert not server.relay_socket.exists()


def test_limits_and_the_log_see_the_clients_address(trusting):
    assert converse(trusting, greeting(command="status"))[-1] == (relay.EXIT, b"\0")
    trusting.logs(" connected address=192.0.2.7 ")
    before = trusting.config.read_text()
    trusting.config.write_text(before + "limits.new_connections_per_minute = 1\n")
    trusting.reload()
    answers = [converse(trusting, greeting(client="192.0.2.8")) for _ in range(2)]
    trusting.config.write_text(before)
    trusting.reload()
    assert answers[0][-1] == (relay.EXIT, b"\0")
    assert b"Too many new connections" in answers[1][0][1]


def test_damaged_greetings_are_answered_and_harm_nothing(trusting, new_key):
    chance, key = random.Random(4), new_key().with_suffix(".pub").read_text()
    sound = json.dumps(GREETING | {"key": key, "command": "status", "term": "xterm"}).encode()
    statuses = set()
    for _ in range(200):
        body = bytearray(sound)
        body[chance.randrange(len(body))] = chance.randrange(256)
        extra = relay.frames(chance.choice([b"D", b"R", b"Z", b"G", b"?"]), chance.randbytes(3))
        data = relay.frames(relay.GREETING, body) + extra * chance.randrange(2)
        kind, status = converse(trusting, data)[-1]
        assert kind == relay.EXIT
        statuses.add(status)
    assert {b"\0", b"\1"} <= statuses <= {b"\0", b"\1", b"\2"}
    assert "Traceback" not in trusting.log()


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.ip_addresses().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
CHANGED = st.dictionaries(st.sampled_from(list(GREETING)), ANY_JSON, max_size=2)


@settings(max_examples=300)
@given(
    st.binary()
    | st.just(b'{"x":' + b"[" * 60_000)
    | CHANGED.map(lambda changes: json.dumps(GREETING | changes).encode())
)
def test_any_bytes_are_a_greeting_or_a_value_error(data):
    with suppress(ValueError):
        read = read_greeting(data, RelayGreeting)
        assert read.version == relay.VERSION
        assert read_public_key(read.key or "") is None


@given(st.lists(st.binary(max_size=50), max_size=5), st.integers(1, 70_000))
def test_frames_survive_any_cutting(bodies, step):
    bodies = [*bodies, bytes(70_000 if step > 1000 else 0)]
    stream, reader = b"".join(relay.frames(relay.DATA, b) for b in bodies), relay.FrameReader()
    cuts = range(0, len(stream), step)
    read = [body for at in cuts for _, body in reader.feed(stream[at : at + step])]
    assert b"".join(read) == b"".join(bodies)


def test_the_relay_needs_only_the_standard_library():
    ran = subprocess.run([sys.executable, "-I", "-S", relay.__file__], capture_output=True)
    assert ran.returncode == 1
    assert ran.stderr.startswith(b"sshd runs this as")
