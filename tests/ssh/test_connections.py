"""Connections that vanish, freeze, stall or send rubbish."""

import asyncio
import json
import random
import re
import socket
import struct
import sys
from contextlib import suppress

import pytest

from tests.support.openssh import HOST, Light, Piped, Terminal, connect, run_ssh
from tests.support.server import PATIENCE, Server, wait_until
from tests.support.ssh_matches import (
    LOBBY,
    PLACE,
    await_turn,
    hears_of_absence,
    host_room,
    modes_left_on,
    pair,
)


def test_a_seeker_who_vanishes_leaves_no_ghost(server, new_key):
    with Terminal(server, key=new_key(), user="Phantom") as seeker, Terminal(server) as onlooker:
        seeker.sees(LOBBY)
        seeker.press("enter")
        onlooker.sees("Phantom")
        seeker.kill()
        onlooker.loses_sight_of("Phantom")


def test_the_opponent_is_told_of_one_who_vanishes_while_placing(server):
    with Piped(server, "api") as host, Terminal(server, f"join {host_room(host)}") as player:
        host.expect("view", phase="setup")
        player.sees("Guest")
        player.kill()
        hears_of_absence(host)


def test_a_shot_stands_when_its_player_vanishes_just_after(server):
    with Piped(server, "api") as one, Piped(server, "api") as two:
        pair(one, two)
        for bot in (one, two):
            bot.send(PLACE)
        view = one.expect("view", phase="play")
        firing, waiting = (one, two) if view["seat"] in view["to_move"] else (two, one)
        firing.send({"type": "move", "move": "fire C3"})
        firing.end_input()
        assert await_turn(waiting)["events"][-1]["shot"] == "C3"
        firing.kill()
        hears_of_absence(waiting)


def test_a_frozen_connection_gives_way_to_a_new_one(server, new_key):
    key = new_key()
    with Piped(server, "api", key=new_key(), user="Rival") as rival:
        code = host_room(rival)
        with Terminal(server, f"join {code}", key=key, user="Frosty") as old:
            old.sees("Rival")
            old.freeze()
            with Terminal(server, key=key) as new:
                new.sees("Rival")
                new.sees("Frosty")
                old.thaw()
                assert old.wait() == 0
                assert "You connected from somewhere else" in old.text
                assert modes_left_on(old.output) == []


async def test_one_who_stops_reading_holds_up_nobody(server):
    async with Light(server) as rival, connect(server) as stalled:
        rival.send({"type": "host", "game": "battleship"})
        code = (await rival.expect("room"))["code"]
        process = await stalled.create_process(f"join {code}", term_type="xterm", window=1)
        process.channel.pause_reading()
        await rival.expect("view")
        rival.send(PLACE)
        view = await rival.expect("view")
        assert view["setups"][view["seat"]]
        async with Light(server) as newcomer:
            await newcomer.expect("hello")


async def test_a_channel_closed_behind_unread_input_ends_its_visit(server):
    async with connect(server) as connection:
        process = await connection.create_process("api", window=1024)
        name = json.loads(await process.stdout.readline())["name"]
        process.channel.pause_reading()
        process.stdin.write("?\n" * 100_000)
        # By then the server has stopped reading, since its answers are not read.
        await asyncio.to_thread(
            wait_until, lambda: process.channel.get_write_buffer_size() < 130_000
        )
        process.channel.abort()
        await asyncio.to_thread(server.logs, f'disconnected .*player="{name}"')


async def test_keepalives_hold_a_quiet_connection_and_find_a_dead_one(start):
    server = start({"keepalive_seconds": 1})
    quiet_seconds = []

    async def copy(reader, writer, gaps):
        clock = asyncio.get_running_loop().time
        began = clock()
        while data := await reader.read(65536):
            gaps.append(clock() - began)
            writer.write(data)
            began = clock()
        writer.close()

    async def proxy(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(HOST, server.port)
        await asyncio.gather(copy(reader, far_writer, []), copy(far_reader, writer, quiet_seconds))

    async with await asyncio.start_server(proxy, HOST, 0) as middle:
        middle.port = middle.sockets[0].getsockname()[1]
        with Piped(server, "api") as dead:
            name = dead.expect("hello")["name"]
            async with Light(middle) as waiting:
                await waiting.expect("hello")
                quiet_seconds.clear()
                dead.freeze()
                await asyncio.to_thread(server.logs, f'disconnected .*player="{name}"')
                assert len(quiet_seconds) >= 2
                waiting.send({"type": "cancel"})
                await waiting.expect("cancelled")


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
def test_leaving_gives_the_terminal_back(server, key):
    with Terminal(server) as player:
        player.sees(LOBBY)
        player.press(key)
        assert player.wait() == 0
        assert "Thanks for playing." in player.text
        assert modes_left_on(player.output) == []


def test_each_client_gets_the_colours_that_it_asked_for(server):
    def colours(**environ):
        with Terminal(server, environ=environ) as player:
            player.sees(LOBBY)
            # The question about 24-bit colour sets such a colour, and draws nothing in it.
            drawn = re.sub(rb"\x1b\[[0-9;]*m\x1bP", b"", player.output)
            return set(re.findall(rb"[\[;][34]8;([25]);", drawn))

    assert b"2" in colours(COLORTERM="truecolor")
    assert colours() == {b"5"}
    assert colours(NO_COLOR="1") == set()


def test_absurd_terminals_and_input_leave_the_lobby_working(server):
    with Terminal(server, size=(0, 0)) as player:
        player.sees(LOBBY)
        player.resize(20, 5)
        player.loses_sight_of(LOBBY)
        player.resize(60_000, 60_000)
        player.sees(LOBBY)
        player.send(b"\xe9\xff\xc3")
        player.send(b"\x1b[200~" + b"x" * 1_000_000 + b"\x1b[201~")
        player.press("ctrl+c")
        assert player.wait() == 0


def test_what_is_not_ssh_is_hung_up_on(start):
    server, noise = start(), random.Random(1)
    for opening in (b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-\xff\r\n", b"SSH-2.0-x\r\n", b""):
        with socket.create_connection((HOST, server.port), PATIENCE) as client:
            try:
                client.sendall(opening + noise.randbytes(20_000))
                while client.recv(4096):
                    pass
            except ConnectionError:
                pass
    assert run_ssh(server, "help").returncode == 0
    assert "Traceback" not in server.log()


def packet(payload):
    """In the clear, as before the first key exchange."""
    padding = 4 + -(len(payload) + 9) % 8
    return struct.pack(">IB", len(payload) + padding + 1, padding) + payload + bytes(padding)


def test_packets_that_are_cut_short_are_the_clients_fault(start):
    server, noise = start(), random.Random(2)
    payloads = [b"", b"\x14", b"\x14" + bytes(16) + b"\xff" * 4]
    payloads += [bytes([kind]) + noise.randbytes(noise.randrange(30)) for kind in range(60)]
    for payload in payloads:
        data = b"SSH-2.0-x\r\n" + packet(payload) + b"\xff" * 8
        split = noise.randrange(len(data))
        client = socket.create_connection((HOST, server.port), PATIENCE)
        with client, suppress(ConnectionError):
            client.sendall(data[:split])
            client.sendall(data[split:])
            while client.recv(4096):
                pass
    assert server.stop() == 0
    assert "ERROR" not in server.log()


BROKEN = """
from sshgame import cli, plain
async def fail(channel, session, **_):
    raise RuntimeError("secret detail")
plain.run_plain = fail
cli.main()
"""


def test_a_crash_ends_one_connection_with_an_apology(tmp_path):
    broken = Server(tmp_path, program=[sys.executable, "-c", BROKEN], expect_errors=True)
    with broken as server, Piped(server, "api") as bystander:
        bystander.expect("hello")
        ran = run_ssh(server)
        assert ran.returncode == 1
        assert ran.stdout.startswith("Sorry, something went wrong")
        assert "secret" not in ran.stdout + ran.stderr
        assert "secret detail" in server.logs("ERROR visit_failed address=127.0.0.1")
        assert host_room(bystander)


def test_codes_never_reach_the_log(server, new_key):
    with Piped(server, "api") as guest:
        resume = guest.expect("hello")["resume_code"]
        room = host_room(guest)
        run_ssh(server, f"join {room}")
    said = run_ssh(server, key=new_key(), stdin="link\n").stdout
    link = re.search(r"\b\w{3}-\w{3}-\w{3}\b", said)[0]
    run_ssh(server, key=new_key(), stdin=f"link {link}\nyes\n")
    for mistyped in (f"resume {resume}", f"resume {resume}X", f"jion {room}", room):
        run_ssh(server, mistyped)
    wait_until(lambda: "wrong_code" in server.log())
    log = server.log().upper().replace("-", "")
    assert [code for code in (resume, room, link) if code.replace("-", "") in log] == []
