"""What a browser costs the server: beside textual-serve with three widgets, and beside SSH.

    python -m benchmarks.browsers

The clients are bare WebSockets, so no time is a browser's own.
"""

import asyncio
import socket
import statistics
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from benchmarks.speed.client import (
    BATTLE,
    COLUMNS,
    ENTER,
    LEFT,
    LOBBY,
    PLACING,
    RIGHT,
    ROWS,
    Client,
)
from tests.support.browser import WebServer
from tests.support.server import wait_until

OUR_VISITORS, THEIR_VISITORS, KEYS, ROUNDS = 100, 10, 300, 3
THREE_WIDGETS = """
from textual.app import App
from textual.widgets import Footer, Header, Label

class Small(App):
    def compose(self):
        yield from (Header(), Label("Quick match"), Footer())

Small().run()
"""


class Browser(Client):
    async def visit(self, stack, url, hello=None):
        """Return the seconds until its first screen."""
        http = await stack.enter_async_context(aiohttp.ClientSession())
        began = time.perf_counter()
        self.socket = await http.ws_connect(url, origin=url.rpartition("/")[0])
        if hello:
            await self.socket.send_json(hello)
        stack.callback(asyncio.create_task(self._read()).cancel)
        return await self.sees(LOBBY) - began

    async def _read(self):
        async for frame in self.socket:
            if frame.type is aiohttp.WSMsgType.BINARY:
                self.data_received(frame.data, None)

    def send(self, keys):
        self.sending = asyncio.create_task(self.socket.send_json(["stdin", keys.decode()]))


def megabytes(pid):
    """Pages that processes share are counted once."""
    server = psutil.Process(pid)
    return sum(each.memory_full_info().pss for each in (server, *server.children(True))) / 2**20


async def crowd(name, pid, count, *where):
    async with AsyncExitStack() as stack:
        await Browser().visit(stack, *where)
        before = megabytes(pid)
        seconds = statistics.median([await Browser().visit(stack, *where) for _ in range(count)])
        each = (megabytes(pid) - before) / count
    print(f"{name}: {each:.2f} MB a visitor, and the first screen in {seconds * 1000:.0f} ms")


@contextmanager
def textual_serve(folder):
    (folder / "small.py").write_text(THREE_WIDGETS)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    app = f"{sys.executable} {folder}/small.py"
    script = (
        f"from textual_serve.server import Server; Server({app!r}, '127.0.0.1', {port}).serve()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.DEVNULL) as server:
        try:
            wait_until(psutil.Process(server.pid).net_connections)
            yield server.pid, f"http://127.0.0.1:{port}/ws?width={COLUMNS}&height={ROWS}"
        finally:
            server.terminate()


async def begin_battle(player):
    for key, text in ((b"c", "New match"), (ENTER, PLACING), (ENTER, BATTLE)):
        await asyncio.sleep(1)
        player.send(key)
        await player.sees(text)
    await player.sees("Your shot")


async def cpu_per_key(pid, player):
    def cpu():
        threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1000

    before = cpu()
    for number in range(KEYS):
        had = player.received
        player.send(LEFT if number % 2 else RIGHT)
        await player.until(lambda had=had: player.received > had)
        await asyncio.sleep(0.03)
    return (cpu() - before) / KEYS


async def main(folder):
    with textual_serve(folder) as (pid, url):
        await crowd("textual-serve", pid, THEIR_VISITORS, url)
    with WebServer(folder) as server:
        where = f"{server.url}/socket", ["hello", "/", [COLUMNS, ROWS]]
        await crowd("sshgame", server.pid, OUR_VISITORS, *where)
        async with AsyncExitStack() as stack:
            players = {"a browser": Browser(), "SSH": await Client().open(server, LOBBY)}
            await players["a browser"].visit(stack, *where)
            for player in players.values():
                await begin_battle(player)
            costs = {name: [] for name in players}
            for _ in range(ROUNDS):
                for name, player in players.items():
                    costs[name].append(await cpu_per_key(server.pid, player))
            for name, each in costs.items():
                print(f"A key from {name}: {statistics.median(each):.0f} µs of the server's CPU")
            players["SSH"].close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
