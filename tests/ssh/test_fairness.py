"""Over real SSH: places are freed and passed on, and lag is measured."""

import asyncio
import socket
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import pytest

from sshgame.backend.core.work import loop_turns
from sshgame.config import Limits, Settings, StateFolder
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.policy import AccessPolicy
from sshgame.ssh.host_key import ensure_host_key
from sshgame.ssh.protocol import SshProtocol
from sshgame.ssh.server import SshServer
from tests.support.backend import World, until
from tests.support.openssh import Light, run_ssh
from tests.support.ssh_matches import CADET

NOT_EXEMPT = {"exempt_addresses": []}


def go_silent(client):
    """As when a network fails: nothing more is read, answered or closed."""
    client.connection._transport.pause_reading()


async def test_hanging_up_on_a_review_frees_the_place(start):
    # With this share of a core, the computer rests for hours after its first job.
    server = start({"connections": 2}, computer_cores=1e-9)
    async with Light(server) as player:
        player.send(CADET)
        match = (await player.expect("view"))["match"]
        player.send({"type": "resign"})
        await player.expect("view", phase="over")
    for visit in range(2, 8):
        await until(lambda visit=visit: server.log().count(" disconnected ") == visit - 1)
        async with Light(server, "plain") as reader:
            reader.process.stdin.write(f"review {match}\n".encode())
            await reader.sees("In this review")


@pytest.mark.parametrize("command", ["api", "plain"])
async def test_a_full_address_that_goes_silent_is_all_back_at_once(start, new_key, command):
    server = start({"connections_per_address": 6, **NOT_EXEMPT})
    keys = [new_key() for _ in range(6)]
    async with AsyncExitStack() as stack:

        async def connect(key, command):
            return await stack.enter_async_context(Light(server, command, key=key))

        office = [await connect(key, "api") for key in keys]
        for person in office:
            person.send({"type": "seek", "game": "battleship"})
        matches = [(await person.expect("view"))["match"] for person in office]
        for _ in range(2):
            for person in office:
                go_silent(person)
            office = await asyncio.gather(*(connect(key, command) for key in keys))
            for person, match in zip(office, matches, strict=True):
                await person.sees(match)
        assert " refused " not in server.log()

        for command, key in (("plain", new_key()), ("plain", None), ("status", keys[0])):
            ran = await asyncio.to_thread(run_ssh, server, command, key=key)
            assert "Too many connections from your address" in ran.stderr
        await until(lambda: server.log().count("reason=address_connections") >= 3)
        assert server.log().count("reason=address_connections") == 3


async def test_a_displaced_connection_that_is_dead_keeps_nobody_out(start, new_key):
    server, key = start({"connections_per_address": 2, **NOT_EXEMPT}), new_key()
    async with Light(server, "plain", key=key) as dead:
        dead.process.stdin.write(b"computer cadet\n")
        await dead.sees("Set up your fleet")
        go_silent(dead)
        async with Light(server, "plain", key=key) as back:
            await back.sees("Set up your fleet")
            await until(lambda: " disconnected " in server.log())
            async with Light(server) as neighbour:
                await neighbour.expect("hello")


async def test_a_slow_link_is_measured_and_logged_with_each_move(start):
    server = start()
    async with Light(server) as player:
        connection, answered = player.connection, asyncio.Event()

        def answer_late(_packet):
            def answer():
                connection._report_global_response(False)
                answered.set()

            asyncio.get_running_loop().call_later(0.3, answer)

        connection._process_keepalive_at_openssh_dot_com_global_request = answer_late
        player.send({**CADET, "clock": "5+3"})
        await answered.wait()
        player.send({"type": "cancel"})
        await player.expect("cancelled")
        player.send({"type": "move", "move": "place random"})
        await player.expect("view", phase="play")
    with closing(sqlite3.connect(StateFolder(server.state).database)) as database:
        ((lag,),) = database.execute("SELECT lag_seconds FROM actions WHERE lag_seconds > 0")
    assert 0.3 <= lag <= 1


async def test_others_are_never_sent_a_players_address_or_key(start, new_key):
    server = start()
    async with (
        Light(server, key=new_key(), user="ada", local_addr=("127.0.0.77", 0)) as ada,
        Light(server, "plain") as other,
    ):
        ada.send({"type": "host", "game": "salvo"})
        code = (await ada.expect("room"))["code"]
        fingerprint = server.logs("player=ada").partition("SHA256:")[2][:20]
        asked = [f"join {code}", "who", "profile ada", "resign", "yes", "export", "history", "quit"]
        other.process.stdin.write("".join(f"{line}\n" for line in asked).encode())
        told = (await other.process.stdout.read()).decode()
    assert ": ada" in told and "127.0.0.77" in server.log() and len(fingerprint) == 20
    assert "127.0.0.77" not in told and fingerprint not in told


async def test_a_busy_addresss_logins_take_turns_and_all_get_in(open_sqlite, tmp_path, monkeypatch):
    world = await World(open_sqlite, Settings(limits=Limits(exempt_addresses=()))).start()
    monkeypatch.setattr(loop_turns, "FREE_SECONDS", 0)
    steps, rounds, pass_on = Counter(), [0], SshProtocol._pass_on

    def counting(protocol, data):
        if not protocol.slot.running_commands:
            steps[rounds[0]] += 1
        pass_on(protocol, data)

    monkeypatch.setattr(SshProtocol, "_pass_on", counting)
    policy = AccessPolicy.of(world.settings)
    gateway = Gateway(world.backend, policy, "localhost")
    server = SshServer(gateway, ensure_host_key(tmp_path / "key"))
    listener = socket.create_server(("127.0.0.1", 0))
    server.listen(listener)

    async def visit():
        async with Light(SimpleNamespace(port=listener.getsockname()[1]), user="guest") as client:
            await client.expect("hello")

    visits = asyncio.gather(*(visit() for _ in range(8)))
    while not visits.done():
        await asyncio.sleep(0)
        rounds[0] += 1
    await visits
    await gateway.close()
    await world.stop()
    assert max(steps.values()) == 1
