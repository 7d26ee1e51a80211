"""Metrics, health checks, systemd's notifications, and the admin socket among workers."""

import asyncio
import select
import socket
import subprocess
import sys
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from sshgame.config import Settings, SettingsError, StateFolder
from sshgame.installation.admin_client import NotRunning, ask
from sshgame.server import admin_socket as control
from sshgame.server import metrics
from sshgame.server.lifecycle import admin_services
from sshgame.store import DatabaseUnavailable
from tests.support.admin import admin, play_computer
from tests.support.backend import World, until
from tests.support.openssh import Piped
from tests.support.server import PATIENCE, Server, reserve_port


async def request(port, text):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(text.encode())
    try:
        head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    except ConnectionResetError:
        head = body = ""
    writer.close()
    return head[9:12], body


async def get(port, path):
    return await request(port, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")


@pytest.fixture
def state(tmp_path):
    state = StateFolder(tmp_path)
    state.prepare()
    return state


@pytest.fixture
async def backend(open_sqlite):
    world = await World(open_sqlite).start()
    yield world.backend
    await world.stop()


@pytest.fixture
async def port(backend, state):
    listener = socket.create_server(("127.0.0.1", 0))
    async with admin_services(backend, state, listener):
        yield listener.getsockname()[1]


async def test_a_real_server_reports_to_prometheus_and_systemd(tmp_path):
    port = reserve_port()
    with (
        TemporaryDirectory(dir="/tmp") as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        environ = {"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "600000"}
        with Server(tmp_path, settings={"metrics_port": port}, environ=environ) as server:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            with Piped(server, "api", user="guest") as player:
                play_computer(player)
                player.send({"type": "join", "code": "ABC-DEF"})
                player.expect("error")
                assert admin(server, "backup", tmp_path).exit_code == 0
                assert admin(server, "backup", tmp_path / "absent/b.tar.gz").exit_code == 1
                _, page = await get(port, "/metrics")
            listening = psutil.Process(server.pid).net_connections("tcp")
            assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
            # Make room in the socket's short queue for the last word.
            while select.select([systemd], [], [], 0)[0]:
                systemd.recv(99)
            server.process.terminate()
            while systemd.recv(99) != b"STOPPING=1":
                pass
            assert server.process.wait(PATIENCE) == 0
    assert "No server is running" in admin(server, "who").stderr
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert samples["sshgame_players", "api"] == samples["sshgame_matches", "battleship"] == 1
    assert samples["sshgame_players", "screen"] == samples["sshgame_matches", "salvo"] == 0
    assert samples["sshgame_refusals_total", "wrong_code"] == 1
    assert samples["sshgame_database_bytes",] > 100_000
    assert samples["sshgame_last_backup_timestamp_seconds",] > 1e9
    assert samples["sshgame_last_backup_failed",] == 1
    assert samples["sshgame_move_seconds_count",] == 1
    assert samples["sshgame_loop_lag_seconds_count",] >= 1


def test_metrics_and_the_web_cost_nothing_when_off():
    loaded = "{'prometheus_client', 'aiohttp', 'textual_serve'} & {*sys.modules}"
    check = f"import sys, sshgame.server; sys.exit(bool({loaded}))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_health_and_readiness(backend, port):
    assert await get(port, "/health") == await get(port, "/ready?x") == ("200", "ok\n")
    await Operator(backend).drain()
    assert await get(port, "/ready") == ("503", "draining\n")
    assert await get(port, "/health") == ("200", "ok\n")
    backend.context.database.write_failed(DatabaseUnavailable("full"))
    assert await get(port, "/health") == ("503", "the database is away\n")
    assert "sshgame_store_up 0" in (await get(port, "/metrics"))[1]


@pytest.mark.parametrize("lost", ["sshgame.db", "sshgame.db-wal", "replaced"])
async def test_a_database_that_is_taken_away_takes_no_moves(open_sqlite, state, lost, caplog):
    world = await World(open_sqlite).start()
    handles = await world.pair(await world.enter("ada"), await world.enter("bob"))
    file, away = state.root / lost.replace("replaced", "sshgame.db"), state.root / "away"
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    async with admin_services(world.backend, state, listener):
        file.rename(away)
        if lost == "replaced":
            file.touch()
        assert await get(port, "/health") == ("503", "the database is away\n")
        with pytest.raises(Refusal, match="cannot save"):
            await handles[0].move("place random")
        (logged,) = [record for record in caplog.records if record.levelname == "ERROR"]
        assert f"{file} has been deleted or replaced" in logged.fields["cause"]
        away.rename(file)
        await world.wait(1)
        await handles[0].move("place random")
        assert await get(port, "/health") == ("200", "ok\n")
    await world.stop()


async def test_other_requests(port):
    assert (await get(port, "/"))[0] == "404"
    assert await request(port, "HEAD /health HTTP/1.0\r\n\r\n") == ("200", "")
    assert (await request(port, "POST /health HTTP/1.0\r\n\r\n"))[0] == "405"
    assert (await request(port, f"GET /health HTTP/1.0\r\nA: {'a' * 9000}\r\n\r\n"))[0] == "400"


async def test_silent_clients_give_way_and_are_dropped(backend, state, monkeypatch):
    monkeypatch.setattr(metrics, "MOST_CLIENTS", 1)
    monkeypatch.setattr(metrics, "REQUEST_SECONDS", 2)
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    async with admin_services(backend, state, listener):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        assert await get(port, "/health") == ("200", "ok\n")
        assert reader.at_eof()
        writer.close()
        assert await request(port, "GET") == ("", "")


async def test_a_metrics_port_in_use_stops_the_start(backend, state):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        backend.settings = Settings(metrics_port=taken.getsockname()[1])
        with pytest.raises(SettingsError, match=r"in use\..* another with metrics_port"):
            await AsyncExitStack().enter_async_context(admin_services(backend, state))
    assert not state.admin_socket.exists()


async def test_another_worker_takes_over_the_admin_socket(backend, state, monkeypatch):
    monkeypatch.setattr(control, "TAKEOVER_SECONDS", 0.01)
    first = AsyncExitStack()
    await first.enter_async_context(control.admin_socket(backend, state))
    async with control.admin_socket(backend, state):
        assert await asyncio.to_thread(ask, state, "who") == []
        await first.aclose()
        await until(state.admin_socket.exists)
        assert await asyncio.to_thread(ask, state, "who") == []
    with pytest.raises(NotRunning):
        ask(state, "who")
