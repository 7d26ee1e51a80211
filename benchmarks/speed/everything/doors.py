"""The ways in. Each is opened with a command, is sent what a user would send, and has an answer."""

import asyncio
import os
import shlex
import subprocess
from contextlib import AsyncExitStack
from tempfile import TemporaryFile
from typing import NamedTuple

import aiohttp
import asyncssh

from benchmarks.speed.client import COLUMNS, ROWS, Client
from benchmarks.speed.servers import Running
from tests.support.browser import WebServer
from tests.support.openssh import connect


class Account(NamedTuple):
    name: str
    key: asyncssh.SSHKey | None
    """None for a guest."""
    cookie: str = ""


class Door:
    received = 0
    """Bytes, since it was opened."""
    pid: int | None = None
    """Of the user's own process, if that does some of the work."""

    def __init__(self, server: WebServer, account: Account, closing: AsyncExitStack) -> None:
        self.server, self.account, self.closing = server, account, closing

    async def open(self, command: str) -> None:
        raise NotImplementedError

    async def send(self, text: str) -> None:
        raise NotImplementedError

    def answer(self) -> str:
        raise NotImplementedError


class Lines(Door, asyncssh.SSHClientSession[bytes]):
    """SSH with no terminal. The answer is what has come since the last line was sent."""

    _answer = b""

    async def open(self, command: str) -> None:
        connection = await connect(self.server, key=self.account.key)
        self.closing.callback(connection.close)
        self._channel, _ = await connection.create_session(lambda: self, command, encoding=None)

    async def send(self, text: str) -> None:
        self._answer = b""
        self._channel.write(f"{text}\n".encode())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._answer += data
        self.received += len(data)

    def answer(self) -> str:
        return self._answer.decode(errors="replace")


class Screen(Door):
    async def open(self, command: str) -> None:
        self.client = Client(self.account.key, guest=not self.account.key)
        await self.client.open(Running(self.server.pid, self.server.port), "", command or None)
        self.closing.callback(self.client.close)

    async def send(self, text: str) -> None:
        self.client.send(text.encode())

    @property
    def received(self) -> int:
        return self.client.received

    def answer(self) -> str:
        return "\n".join(self.client.rows)


class Browser(Screen):
    async def open(self, command: str) -> None:
        self.client, url = Client(guest=True), self.server.url
        http = await self.closing.enter_async_context(aiohttp.ClientSession())
        cookie = {"Cookie": f"sshgame={self.account.cookie}"}
        self._socket = await http.ws_connect(f"{url}/socket", origin=url, headers=cookie)
        self.closing.push_async_callback(self._socket.close)
        self.closing.callback(asyncio.create_task(self._read()).cancel)
        await self._socket.send_json(["hello", "/" + command.replace(" ", "/"), [COLUMNS, ROWS]])

    async def _read(self) -> None:
        async for frame in self._socket:
            if frame.type is aiohttp.WSMsgType.BINARY:
                self.client.data_received(frame.data, None)

    async def send(self, text: str) -> None:
        await self._socket.send_json(["stdin", text])


class Shell(Door):
    """The `sshgame` program. It is not reaped until the end, so that its CPU clock can be read."""

    async def open(self, command: str) -> None:
        self._output = self.closing.enter_context(TemporaryFile())  # noqa: SIM115
        environ = self.server.environ | {"SSHGAME_STATE_DIR": str(self.server.state)}
        # As when it is installed, it runs from compiled files.
        environ.pop("PYTHONDONTWRITEBYTECODE", None)
        process = subprocess.Popen(
            [*self.server.program, *shlex.split(command)],
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            env=environ,
            cwd=self.server.folder,
        )
        self.closing.enter_context(process)
        self.closing.callback(process.kill)
        self.pid = process.pid

    @property
    def received(self) -> int:
        return os.fstat(self._output.fileno()).st_size

    def answer(self) -> str:
        return os.pread(self._output.fileno(), 10_000, 0).decode(errors="replace")


DOORS = {
    "screen": Screen,
    "browser": Browser,
    "plain": Lines,
    "JSON": Lines,
    "ssh": Lines,
    "sshgame": Shell,
}
