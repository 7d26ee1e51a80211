import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import contextmanager

import psutil

from tests.support.openssh import Light
from tests.support.postgres import PASSWORD, signal_each
from tests.support.server import Server, wait_until

# As systemd does it: the socket is descriptor 3, and LISTEN_PID is the server's own.
ACTIVATE = """
import os, sys
os.dup2(int(sys.argv[1]), 3)
os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS="1")
os.execv(sys.executable, [sys.executable, "-m", "sshgame", *sys.argv[2:]])
"""


def workers_of(server):
    latest = dict(re.findall(r"worker_ready worker=(\d+) pid=(\d+)", server.log()))
    return [psutil.Process(int(pid)) for pid in latest.values()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def paused(worker):
    worker.suspend()
    try:
        wait_until(lambda: worker.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        signal_each([worker], signal.SIGCONT)


async def enter_at(server, worker):
    (other,) = set(workers_of(server)) - {worker}
    with paused(other):
        player = await Light(server, user="guest").open()
    await player.expect("hello")
    return player


async def test_workers_share_a_port_and_one_that_dies_is_replaced(tmp_path, postgres_url):
    with Server(tmp_path, database=postgres_url, arguments=["--workers", "2"]) as server:
        server.logs(r"(?s:worker_ready.*worker_ready)")
        first, second = workers_of(server)
        assert not any(PASSWORD in " ".join(each.cmdline()) for each in (first, second))
        ada, bob = await enter_at(server, first), await enter_at(server, second)
        for player in (ada, bob):
            player.send({"type": "seek", "game": "salvo"})
        views = await asyncio.gather(ada.expect("view"), bob.expect("view"))
        assert views[0]["match"] == views[1]["match"]

        before = len(server.log())
        server.reload({"greeting": "Ahoy"})
        server.logs(r"(?s:reloaded.*reloaded)", since=before)

        # A replacement starts with the last good settings.
        server.config.write_text("not toml")
        first.kill()
        assert "status -9" in server.logs("worker_died")
        server.logs("worker_ready", since=before)
        replacement, _ = workers = workers_of(server)
        eve = await enter_at(server, replacement)
        eve.send({"type": "watch", "match": views[0]["match"]})
        await eve.expect("view", seq=0)
        bob.send({"type": "move", "move": "place random"})
        await eve.expect("view", seq=1)

        stopping = asyncio.ensure_future(asyncio.to_thread(server.stop))
        for player in (bob, eve):
            assert "restarting" in (await player.expect("ended"))["reason"]
            player.cut()
        assert await stopping == 0
        assert all(map(has_ended, workers))
    assert PASSWORD not in server.log() + server.output()


async def test_workers_take_an_activated_socket_and_end_with_their_parent(tmp_path, postgres_url):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        passed = os.dup(listener.fileno())
        program = [sys.executable, "-c", ACTIVATE, passed]
        server = Server(tmp_path, database=postgres_url, settings={"workers": 2}, program=program)
        try:
            server.start(pass_fds=[passed])
            assert server.port == listener.getsockname()[1]
            server.logs(r"(?s:worker_ready.*worker_ready)")
            workers = workers_of(server)
            (await enter_at(server, workers[1])).cut()
        finally:
            server.kill()
            os.close(passed)
    wait_until(lambda: all(map(has_ended, workers)))


def test_workers_are_refused_on_sqlite_with_the_cure(tmp_path):
    line = Server(tmp_path, arguments=["--workers", "2"]).fail_to_start()
    assert re.search("SQLite.*--database postgresql://", line)


def test_workers_that_cannot_start_say_why_once(tmp_path, postgres):
    server = Server(tmp_path, database=postgres.url("absent"), settings={"workers": 2})
    line = server.fail_to_start()
    assert 'database "absent" does not exist' in line
    assert PASSWORD not in line
