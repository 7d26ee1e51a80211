"""Each limit on connections, at the limit and past it."""

import asyncio
import re
import resource
import socket
from contextlib import AsyncExitStack, ExitStack

import psutil
import pytest

from sshgame import relay
from sshgame.config import Limits
from tests.support.openssh import HOST, Light, Piped, Terminal, asyncssh, connect, run_ssh
from tests.support.server import PATIENCE, Server, wait_until
from tests.support.ssh_matches import CADET, LOBBY, modes_left_on

NOT_EXEMPT = {"exempt_addresses": []}


def silent(server, source=HOST):
    """A connection that has been let in, or not, and says nothing."""
    try:
        client = socket.create_connection((HOST, server.port), PATIENCE, (source, 0))
    except OSError:
        pytest.skip(f"this machine has no address {source}")
    assert client.recv(17, socket.MSG_WAITALL) == b"SSH-2.0-sshgame\r\n"
    return client


def is_open(client):
    client.setblocking(False)
    try:
        client.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return True
    return False


def complaint(server):
    ran = run_ssh(server, "help")
    assert ran.returncode == 255
    return ran.stderr


async def test_a_full_server_says_so_and_admits_those_with_a_match(start, new_key):
    server, player = start({"connections": 2}), new_key()
    async with Light(server, key=player) as first:
        first.send(CADET)
        match = (await first.expect("view"))["match"]
        async with Light(server) as second:
            await second.expect("hello")
            for command, key in (("", None), ("", new_key()), ("status", player)):
                ran = run_ssh(server, command, key=key)
                assert (ran.returncode, ran.stdout) == (1, "")
                assert "The server is full" in ran.stderr
            async with Light(server) as bot:
                assert (await bot.expect("error"))["code"] == "limit"
            server.logs("refused address=127.0.0.1 reason=full")
            async with Light(server, key=player) as back, Light(server, key=player) as again:
                assert (await back.expect("hello"))["matches"] == [match]
                await again.expect("hello")
                async with Light(server, key=player) as beyond_twice_the_limit:
                    await beyond_twice_the_limit.expect("error", code="limit")
        await asyncio.to_thread(wait_until, lambda: run_ssh(server, "status").returncode == 0)


def test_connections_per_address(start):
    server = start({"connections_per_address": 2, **NOT_EXEMPT})
    with Piped(server, "api") as first, Piped(server, "api") as second:
        first.expect("hello")
        second.expect("hello")
        assert "Too many connections from your address" in complaint(server)
        server.logs("refused address=127.0.0.1 reason=address_connections")
        second.kill()
        wait_until(lambda: run_ssh(server, "help").returncode == 0)
        server.reload({"limits": {"connections_per_address": 1}})
        assert run_ssh(server, "help").returncode == 0, "The tests exempt loopback."


def test_the_machine_itself_is_one_address_and_cannot_take_every_place(start):
    server = start({"connections": 4, **NOT_EXEMPT})
    with ExitStack() as stack:
        for source in ("127.0.0.1", "127.0.0.9", "127.3.2.1"):
            stack.enter_context(silent(server, source))
        assert "Too many connections from your address" in complaint(server)


def test_one_address_cannot_flood_the_log(start):
    server = start({"connections_per_address": 1, **NOT_EXEMPT})
    with Piped(server, "api") as playing:
        playing.expect("hello")
        for _ in range(900):
            silent(server).close()
        server.logs("log_limited address=127.0.0.1")
    server.logs(" disconnected ")
    assert 600 <= server.log().count(" refused ") < 700


def test_new_connections_per_address(start):
    server = start({"new_connections_per_minute": 2, **NOT_EXEMPT})
    with silent(server) as first, silent(server) as second:
        assert "Too many new connections from your address" in complaint(server)
        assert is_open(first) and is_open(second)
    server.logs("refused address=127.0.0.1 reason=address_rate")


async def test_each_channel_takes_one_of_its_addresss_places(start):
    server = start({"connections_per_address": 2, **NOT_EXEMPT})
    async with connect(server) as connection:
        first, second = [await connection.create_process("api") for _ in range(2)]
        for channel in (first, second):
            assert "hello" in await channel.stdout.readline()
        assert "Too many connections" in (await connection.run("status")).stderr
        assert "Too many connections" in await asyncio.to_thread(complaint, server)
        second.stdin.write_eof()
        await second.wait_closed()
        assert (await connection.run("status")).exit_status == 0


async def test_each_further_channel_counts_as_a_new_connection(start):
    async with connect(start({"new_connections_per_minute": 2, **NOT_EXEMPT})) as connection:
        for _ in range(2):
            assert (await connection.run("help")).exit_status == 0
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many new connections"):
            await connection.run("help")


def test_logins_under_way_and_a_hog_gives_way(start):
    server = start({"pending_logins": 3})
    with ExitStack() as stack:
        playing = stack.enter_context(Piped(server, "api"))
        playing.expect("hello")
        waiting = [stack.enter_context(silent(server)) for _ in range(3)]
        assert "The server is busy" in complaint(server)
        assert all(map(is_open, waiting))
        other = stack.enter_context(silent(server, "127.0.0.2"))
        wait_until(lambda: not is_open(waiting[0]))
        assert all(map(is_open, [other, *waiting[1:]]))


async def test_a_connection_must_get_on_with_it(start):
    server = start()
    async with Light(server) as playing:
        await playing.expect("hello")
        async with connect(server) as unused:
            process = await unused.create_process("api")
            await process.stdout.readline()
            server.reload({"limits": {"login_seconds": 1}})
            with silent(server) as client:
                process.close()
                assert b"took too long" in client.recv(4096)
            await asyncio.wait_for(unused.wait_closed(), PATIENCE)
        server.logs("reason=login_timeout")
        server.logs("reason=unused")
        playing.send({"type": "cancel"})
        await playing.expect("cancelled")


def at_the_host_key_question(server, folder):
    """An ssh that waits there until the file `answer` exists."""
    asker = folder / "ask"
    asker.write_text(
        f"#!/bin/sh\ncd {folder}; touch asked\n"
        "while [ ! -e answer ] && kill -0 $PPID; do sleep 0.02; done; echo yes\n"
    )
    asker.chmod(0o700)
    environ = {"SSH_ASKPASS": str(asker), "SSH_ASKPASS_REQUIRE": "force"}
    person = Piped(
        server, "api", user="guest", options=["-oStrictHostKeyChecking=ask"], environ=environ
    )
    wait_until((folder / "asked").exists)
    return person


def test_a_person_at_the_host_key_question_outlasts_a_silent_socket(start, tmp_path):
    server = start({"login_seconds": 2})
    with at_the_host_key_question(server, tmp_path) as person:
        with silent(server) as client:
            assert b"took too long" in client.recv(4096)
        (tmp_path / "answer").touch()
        person.expect("hello")
    assert server.log().count("reason=login_timeout") == 1
    assert Limits().prompt_seconds >= 120


def test_a_question_that_is_never_answered_times_out(start, tmp_path):
    server = start({"login_seconds": 1, "prompt_seconds": 1})
    with at_the_host_key_question(server, tmp_path):
        assert "address=127.0.0.1" in server.logs("reason=login_timeout")


async def test_the_time_for_questions_ends_with_the_login(start):
    server = start({"login_seconds": 1, "prompt_seconds": 1000})
    async with connect(server) as connection:
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    assert server.logs("reason=login_timeout")


def test_keepalives_come_well_before_a_proxy_cuts_at_thirty_seconds():
    block = relay.sshd_block("play", "socket", closes_unused=False)
    through_sshd = int(re.search(r"ClientAliveInterval (\d+)", block)[1])
    assert max(Limits().keepalive_seconds, through_sshd) <= 20


async def test_channels_per_connection(server):
    async with connect(server) as connection:
        channels = [await connection.create_process("api") for _ in range(4)]
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many channels"):
            await connection.create_process("api")
        channels[0].stdin.write_eof()
        await channels[0].wait_closed()
        assert (await connection.run("help")).exit_status == 0


async def test_output_waiting_for_a_client_that_does_not_read(start):
    server = start()
    size = len(run_ssh(server, "help").stdout)

    async def read_late():
        async with connect(server) as connection:
            process = await connection.create_process("help", window=1)
            return (await process.wait(timeout=PATIENCE)).stdout

    # One byte fits the client's window, and the rest waits.
    server.reload({"limits": {"output_bytes": size - 1}})
    assert len(await read_late()) == size
    server.reload({"limits": {"output_bytes": size - 2}})
    assert len(await read_late()) <= 1
    server.logs("refused address=127.0.0.1 reason=output")


async def test_output_is_bounded_when_the_socket_is_not_read(start):
    server = start({"output_bytes": 50_000, "messages_per_second": 100_000})
    async with connect(server) as connection:
        await connection.create_process("api", window=2**32 - 1)
        transport = connection._transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        transport.pause_reading()
        async with asyncio.timeout(PATIENCE):
            while "reason=output" not in server.log():
                # Each asks for an answer, which no window holds back.
                for _ in range(500):
                    connection._send_global_request(b"unknown", want_reply=True)
                await asyncio.sleep(0.02)
        connection.abort()


async def test_output_is_bounded_when_a_key_exchange_is_never_finished(start):
    server = start({"output_bytes": 50_000})
    async with connect(server) as connection:
        process = await connection.create_process("plain", window=2**32 - 1)
        connection._transport.pause_reading()
        process.stdin.write("rules flagship\n" * 100)
        connection._send_kexinit()
        await asyncio.to_thread(server.logs, "reason=output")
        connection.abort()


async def test_huge_variables_are_not_kept(start):
    server = start({"keys_per_second": 100_000, "messages_per_second": 100_000})
    async with connect(server) as connection:
        assert (await connection.run("help", env={"LANG": "x" * 10_000})).exit_status == 0
        with pytest.raises(asyncssh.Error):
            await connection.run("help", env={"LANG": "x" * 200_000})
    server.logs("reason=channel_setup")


def test_idle_time_counts_from_the_last_input(start):
    server = start({"idle_minutes": 2 / 60})
    with Terminal(server) as idle, Piped(server, "api") as busy:

        def keep_busy():
            busy.send({"type": "cancel"})
            busy.expect("cancelled")
            return idle.process.poll() is not None

        idle.until(lambda: keep_busy() or LOBBY in idle.text)
        wait_until(keep_busy)
        assert idle.wait() == 0
        assert "away for a long time" in idle.text
        assert modes_left_on(idle.output) == []
        assert keep_busy()
        assert "away for a long time" in busy.expect("ended")["reason"]


def test_few_descriptors_mean_a_clear_refusal(tmp_path):
    server = Server(tmp_path)
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    with ExitStack() as stack:
        stack.callback(server.kill)
        assert "room_for=28" in server.logs("few_descriptors")
        waiting = [stack.enter_context(silent(server)) for _ in range(32)]
        assert "The server is full" in complaint(server)
        assert all(map(is_open, waiting))
        waiting.pop().close()
        wait_until(lambda: run_ssh(server, "status").returncode == 0)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_running_out_of_descriptors_is_survived(start):
    server = start()
    with Piped(server, "api") as playing:
        playing.expect("hello")
        playing.send({"type": "host", "game": "salvo"})
        playing.expect("room")
        _, hard = limits = resource.prlimit(server.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(
            server.pid, resource.RLIMIT_NOFILE, (psutil.Process(server.pid).num_fds() // 2, hard)
        )
        with Piped(server, "api") as newcomer:
            server.logs("cannot_accept")
            playing.send({"type": "cancel"})
            playing.expect("cancelled")
            resource.prlimit(server.pid, resource.RLIMIT_NOFILE, limits)
            newcomer.expect("hello")


async def test_a_hundred_people_behind_one_address_can_all_play(start, new_key):
    server = start(NOT_EXEMPT)
    async with AsyncExitStack() as stack:
        office = [await stack.enter_async_context(Light(server, key=new_key())) for _ in range(100)]
        for person in office:
            person.send({"type": "seek", "game": "battleship"})
        assert len({(await person.expect("view"))["match"] for person in office}) == 50
