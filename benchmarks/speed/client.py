"""A player at an 80x24 terminal, light enough to run thousands in one process.

It follows only the characters and cursor movements that these servers send. A full
terminal emulator would cost more than the server does.
"""

import asyncio
import codecs
import itertools
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

import asyncssh

from benchmarks.speed.servers import Running
from tests.support.openssh import connect

T = TypeVar("T")

COLUMNS, ROWS = 80, 24
LEFT, RIGHT, ENTER = b"\x1b[D", b"\x1b[C", b"\r"
ESCAPE = b"\x1b\x1b[9;9R"
"""The cursor report after it shows that the Esc stood alone."""
LOBBY, PLACING, BATTLE = "Quick match", "Enter when ready", "Enemy waters"
FLEET = "Your fleet"
PATIENCE = 60
# What OpenSSH chooses, and the dearest for the server.
CIPHER = "chacha20-poly1305@openssh.com"

_TOKEN = re.compile(r"\x1b\[([0-9;?]*)([A-Za-z])|([^\x00-\x1f]+)")
_numbers = itertools.count(1)


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self, key: asyncssh.SSHKey | None = None, *, guest: bool = False) -> None:
        self.name = "guest" if guest else f"p{next(_numbers)}"
        self.key = None if guest else key or asyncssh.generate_private_key("ssh-ed25519")
        self.rows = [" " * COLUMNS] * ROWS
        self.received = 0
        self.last_byte = 0.0
        self._x = self._y = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._waiting: list[tuple[Callable[[], bool], asyncio.Future[float]]] = []

    async def open(self, server: Running, until: str, command: str | None = None) -> "Client":
        await self.connect(server)
        return await self.open_screen(until, command)

    async def connect(self, server: Running) -> None:
        self.connection = await connect(
            server, key=self.key, user=self.name, encryption_algs=[CIPHER], mac_algs=()
        )

    async def open_screen(self, until: str, command: str | None = None) -> "Client":
        self.channel, _ = await self.connection.create_session(
            lambda: self,
            command,
            encoding=None,
            term_type="xterm-256color",
            term_size=(COLUMNS, ROWS),
            env={"LANG": "C.UTF-8"},
        )
        await self.sees(until)
        return self

    def close(self) -> None:
        self.connection.close()

    def send(self, keys: bytes) -> None:
        self.channel.write(keys)

    def shows(self, text: str) -> bool:
        return any(text in row for row in self.rows)

    async def sees(self, text: str) -> float:
        return await self.until(lambda: self.shows(text))

    async def until(self, condition: Callable[[], bool]) -> float:
        """Return when the bytes that made it true arrived."""
        if condition():
            return self.last_byte
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((condition, future))
        try:
            async with asyncio.timeout(PATIENCE):
                return await future
        except TimeoutError:
            raise TimeoutError("\n".join(self.rows)) from None

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.last_byte = time.perf_counter()
        self.received += len(data)
        text = self._unfinished + self._decoder.decode(data)
        cut = re.search(r"\x1b(\[[0-9;?]*)?$", text[-40:])
        self._unfinished = cut[0] if cut else ""
        whole = text.removesuffix(self._unfinished).replace("\r", f"\x1b[{COLUMNS}D")
        for numbers, command, cells in _TOKEN.findall(whole.replace("\n", "\x1b[B")):
            self._obey(numbers, command, cells)
        for condition, future in self._waiting:
            if not future.done() and condition():
                future.set_result(self.last_byte)
        self._waiting = [each for each in self._waiting if not each[1].done()]

    def _obey(self, numbers: str, command: str, cells: str) -> None:
        if cells or command in "XK":
            blanks = COLUMNS if command == "K" else int(numbers or 1)
            row, new = self.rows[self._y], cells or " " * blanks
            self.rows[self._y] = (row[: self._x] + new + row[self._x + len(new) :])[:COLUMNS]
            self._x += len(cells)
        elif command == "H":
            y, _, x = numbers.partition(";")
            self._x, self._y = max(int(x or 1), 1) - 1, min(max(int(y or 1), 1), ROWS) - 1
        elif command in "CD":
            self._x = max(0, self._x + int(numbers or 1) * (1 if command == "C" else -1))
        elif command in "AB":
            moved = self._y + int(numbers or 1) * (1 if command == "B" else -1)
            self._y = min(max(moved, 0), ROWS - 1)
        elif command == "J":
            self.rows = [" " * COLUMNS] * ROWS


async def a_few_at_a_time(work: Iterable[Awaitable[T]], at_once: int = 8) -> list[T]:
    turns = asyncio.Semaphore(at_once)

    async def in_turn(each: Awaitable[T]) -> T:
        async with turns:
            return await each

    return await asyncio.gather(*map(in_turn, work))


async def in_the_lobby(server: Running, count: int) -> list[Client]:
    return await a_few_at_a_time(Client().open(server, LOBBY) for _ in range(count))


async def sleep_until(due: float) -> float:
    """Return when to count from: when it was due, or now if the timer has fired early."""
    await asyncio.sleep(due - time.perf_counter())
    return min(due, time.perf_counter())
