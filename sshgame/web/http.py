"""Serves an aiohttp application, with bounds on what its connections can take."""

import asyncio
import logging
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context

from aiohttp import web
from aiohttp.http import HttpProcessingError

from sshgame.addresses import address_group
from sshgame.gateway.gateway import KERNEL_OUTPUT_BYTES
from sshgame.gateway.listening import Acceptor
from sshgame.gateway.pacing import PacedProtocol

LONGEST_HEADER = 8190
MOST_HEADERS = 64
INPUT_BYTES_PER_SECOND = 32 * 1024

log = logging.getLogger(__name__)
# aiohttp would log a traceback for each malformed request, and quote its path or cookie.
log.addFilter(
    lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError))
)


class Connection(PacedProtocol):
    """Gives aiohttp a client's input a little at a time."""

    def __init__(self, handler: asyncio.Protocol) -> None:
        self._handler = handler
        self.released = asyncio.Event()
        """It has closed, or has become a WebSocket, which the gateway's limits then cover."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._handler.connection_made(transport)

    def handle_input(self, data: bytes) -> None:
        self._handler.data_received(data)
        self.pacer.charge(len(data), len(data), INPUT_BYTES_PER_SECOND)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.released.set()
        self._handler.connection_lost(exc)


class _Clients:
    def __init__(
        self,
        new_handler: Callable[[], asyncio.Protocol],
        most: int,
        seconds: float,
        tls: ssl.SSLContext | None,
    ) -> None:
        self._new_handler = new_handler
        self._most = most
        self._seconds = seconds
        self._tls = tls
        self.waiting: dict[asyncio.Task[None], str | None] = {}
        """The address of each, oldest first."""

    def accept(self, client: socket.socket) -> None:
        try:
            address = address_group(client.getpeername()[0], exempt=())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_OUTPUT_BYTES)
        except OSError:
            client.close()
            return
        if len(self.waiting) >= self._most:
            self._make_room()
        task = asyncio.create_task(self._serve(client), context=Context())
        self.waiting[task] = address
        task.add_done_callback(lambda done: self.waiting.pop(done, None))

    def _make_room(self) -> None:
        """Whoever holds the most gives one up, so that no address can keep the others out."""
        ((hog, _),) = Counter(self.waiting.values()).most_common(1)
        oldest = next(task for task, address in self.waiting.items() if address == hog)
        del self.waiting[oldest]
        oldest.cancel()

    async def _serve(self, client: socket.socket) -> None:
        loop, connection = asyncio.get_running_loop(), Connection(self._new_handler())
        with suppress(OSError):
            async with asyncio.timeout(self._seconds):
                await loop.connect_accepted_socket(lambda: connection, client, ssl=self._tls)
                try:
                    await connection.released.wait()
                finally:
                    if not connection.released.is_set():
                        connection.transport.abort()


async def _close_after(_: web.Request, response: web.StreamResponse) -> None:
    """A connection that was kept alive could meet its deadline in the middle of an answer."""
    if not isinstance(response, web.WebSocketResponse):
        response.force_close()
        response.headers["Connection"] = "close"


@asynccontextmanager
async def serve_http(
    app: web.Application,
    listeners: list[socket.socket],
    most: int,
    seconds: float,
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[None]:
    """Serve `most` connections at once, each for `seconds` at the longest."""
    app.on_response_prepare.append(_close_after)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        auto_decompress=False,
        max_line_size=LONGEST_HEADER,
        max_field_size=LONGEST_HEADER,
        max_headers=MOST_HEADERS,
    )
    await runner.setup()
    assert runner.server
    clients = _Clients(runner.server, most, seconds, tls)
    acceptors = [Acceptor(listener, clients.accept) for listener in listeners]
    try:
        yield
    finally:
        # The runner is not cleaned up, which would deafen the WebSockets before their farewell.
        for acceptor in acceptors:
            acceptor.close()
        for task in clients.waiting:
            task.cancel()
