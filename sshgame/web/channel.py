"""A browser's WebSocket, as the `Channel` that front ends use.

Output goes as binary frames. All else is JSON: the classes below, and ["bookmark", BOOKMARK],
["alive"] and ["ended", WORDS] from the server. A close with no "ended" makes the page come back.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from sshgame.backend.session.admission import SERVER_RESTARTING
from sshgame.gateway.channel import TOO_MUCH_OUTPUT, BaseChannel, Bookmark
from sshgame.gateway.limiter import ConnectionLimiter, ConnectionSlot, log_refusal
from sshgame.token_bucket import TokenBucket

LARGEST_MESSAGE = 32 * 1024
MOST_HELD_BYTES = 64 * 1024
CONGESTED_BYTES = 16 * 1024
BURST_SECONDS = 2
CLOSING_SECONDS = 2

MALFORMED = "The server did not understand this page. Load it again."
TOO_FAST = "This page sent too much, too fast."

_Short = Annotated[str, msgspec.Meta(max_length=64)]


class _Message(msgspec.Struct, array_like=True, frozen=True, tag=str.lower):
    """Written as a list that begins with the class's name: ["stdin", "a"]."""


class Hello(_Message, frozen=True):
    """The first message, and only the first."""

    path: Annotated[str, msgspec.Meta(max_length=200)]
    size: tuple[int, int]
    time_zone: _Short = ""
    bookmark: Bookmark | None = None
    link_code: _Short = ""


class Stdin(_Message, frozen=True):
    text: str


class Resize(_Message, frozen=True):
    size: tuple[int, int]


class Alive(_Message, frozen=True):
    """A page cannot see a WebSocket's own pings, so it asks with this."""


_decode = msgspec.json.Decoder(Hello | Stdin | Resize | Alive).decode


class WebChannel(BaseChannel):
    def __init__(
        self,
        socket: web.WebSocketResponse,
        limiter: ConnectionLimiter,
        slot: ConnectionSlot,
        greeted: Callable[["WebChannel", Hello], None],
    ) -> None:
        super().__init__()
        self.ping = self._ping
        self._socket = socket
        self._limiter = limiter
        self._slot = slot
        self._greeted: Callable[[WebChannel, Hello], None] | None = greeted
        self._unsent: list[bytes | str] = []
        self._unsent_bytes = 0
        self._has_output = asyncio.Event()
        self._close_code: int | None = None
        self._deadline: asyncio.Timeout | None = None
        self._words: list[str] = []
        self._pong: tuple[bytes, asyncio.Event] | None = None
        self._read_bookmark: Callable[[], Bookmark | None] | None = None
        self._bookmark: Bookmark | None = None
        slot.hang_up = self.hang_up

    async def run(self) -> None:
        """Return when the connection is over."""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._deadline, asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._keep_sending())
                    await self._keep_receiving()
                    self._close(WSCloseCode.GOING_AWAY)
        finally:
            self._deadline = self._greeted = None
            self._slot.release()
            self._lose()

    # Input

    async def _keep_receiving(self) -> None:
        per_second = self._limiter.packets_per_second(terminal=True)
        allowance = TokenBucket(per_second * BURST_SECONDS, per_second, time.monotonic())
        async for frame in self._socket:
            if self._close_code is not None:
                continue
            if not allowance.take(1, time.monotonic()) or len(self._held) > MOST_HELD_BYTES:
                self._refuse("web_rate", TOO_FAST, WSCloseCode.POLICY_VIOLATION)
            elif frame.type is WSMsgType.TEXT:
                self._dispatch(frame.data)
            elif frame.type is WSMsgType.PING:
                with suppress(ConnectionError):
                    await self._socket.pong(frame.data)
            elif frame.type is WSMsgType.PONG:
                if self._pong and self._pong[0] == frame.data:
                    self._pong[1].set()
            elif frame.type is WSMsgType.BINARY:
                self._refuse("web_message", MALFORMED, WSCloseCode.UNSUPPORTED_DATA)

    def _dispatch(self, text: str) -> None:
        try:
            message = _decode(text)
        except (msgspec.DecodeError, RecursionError):
            message = None
        greeted, self._greeted = self._greeted, None
        if greeted and isinstance(message, Hello):
            greeted(self, message)
        elif greeted or message is None or isinstance(message, Hello):
            self._refuse("web_message", MALFORMED, WSCloseCode.UNSUPPORTED_DATA)
        elif isinstance(message, Stdin):
            self._received(message.text.encode())
        elif isinstance(message, Resize):
            self._resized(*message.size)
        else:
            self.send("alive")

    def _set_reading(self, reading: bool) -> None:
        """Reading goes on, so that pings are answered. MOST_HELD_BYTES bounds what waits."""

    async def _ping(self) -> None:
        payload, answered = self._pong = secrets.token_bytes(4), asyncio.Event()
        with suppress(ConnectionError):
            await self._socket.ping(payload)
        await answered.wait()

    # Output

    @property
    def congested(self) -> bool:
        return self._unsent_bytes > CONGESTED_BYTES

    def expect_input(self, read_bookmark: Callable[[], Bookmark | None] | None) -> None:
        self._read_bookmark = read_bookmark

    def detach(self) -> None:
        super().detach()
        self._read_bookmark = None

    def write(self, data: bytes) -> None:
        bookmark = self._read_bookmark() if self._read_bookmark else None
        if bookmark is not None and bookmark != self._bookmark:
            self._bookmark = bookmark
            self.send("bookmark", bookmark)
        self._queue(data)

    def write_error(self, data: bytes) -> None:
        self.say(data.decode())

    def say(self, text: str, *, error: bool = False) -> None:
        self._words.append(text.strip())

    def send(self, *message: object) -> None:
        self._queue(msgspec.json.encode(message).decode())

    def _queue(self, frame: bytes | str) -> None:
        if self._close_code is not None:
            return
        self._unsent.append(frame)
        self._unsent_bytes += len(frame)
        self._has_output.set()
        if self._unsent_bytes > self._limiter.limits.output_bytes:
            self._close(WSCloseCode.POLICY_VIOLATION)
            self._slot.evict("output", TOO_MUCH_OUTPUT)

    async def _keep_sending(self) -> None:
        with suppress(ConnectionError):
            while self._unsent or self._close_code is None:
                await self._has_output.wait()
                self._has_output.clear()
                while self._unsent:
                    await self._send_first()
            await self._socket.close(code=self._close_code)

    async def _send_first(self) -> None:
        frame = self._unsent.pop(0)
        if isinstance(frame, str):
            await self._socket.send_str(frame)
        else:
            await self._socket.send_bytes(frame)
        was_congested = self.congested
        self._unsent_bytes -= len(frame)
        if was_congested:
            self.drained()

    # The end

    def exit(self, status: int) -> None:
        self.end(" ".join(self._words))

    def close_for_restart(self) -> bool:
        self._close(WSCloseCode.SERVICE_RESTART)
        return True

    def hang_up(self, message: str) -> None:
        if message == SERVER_RESTARTING:
            self.close_for_restart()
        else:
            self.end(message, WSCloseCode.POLICY_VIOLATION)

    def _refuse(self, reason: str, message: str, code: int) -> None:
        log_refusal(self._slot.address, reason)
        self.end(message, code)

    def end(self, words: str, code: int = WSCloseCode.OK) -> None:
        """Close, and have the page show these words in place of coming back."""
        self.send("ended", words)
        self._close(code)

    def _close(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._has_output.set()
            if self._deadline:
                self._deadline.reschedule(asyncio.get_running_loop().time() + CLOSING_SECONDS)
