"""Metrics and health checks over HTTP.

They are answered on the event loop, so a server that is stuck does not look healthy.
"""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from http import HTTPStatus
from importlib.util import find_spec

from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal
from sshgame.config import SettingsError, StateFolder
from sshgame.server.background import in_background
from sshgame.server.sockets import has_network, send_answer
from sshgame.store import service

log = logging.getLogger(__name__)

LONGEST_REQUEST = 8192
REQUEST_SECONDS = 5
MOST_CLIENTS = 32


def require_prometheus_client() -> None:
    """Raise SettingsError if the optional Prometheus client is missing."""
    if find_spec("prometheus_client") is None:
        raise SettingsError(
            "Metrics need a library that is not installed. "
            f"Run: {sys.executable} -m pip install prometheus-client"
        )


@asynccontextmanager
async def serve_monitoring(
    backend: Backend, state: StateFolder, listener: socket.socket | None
) -> AsyncIterator[None]:
    """Serve for as long as the block lasts. Raises SettingsError.

    `listener` is a socket from systemd. Without one, the settings say where to listen, and a
    sandbox that forbids it costs the metrics and not the game.
    """
    if listener is None and not has_network():
        cure = "This service has no network. Enable sshgame-metrics.socket, which reaches worker 0."
        log.warning("metrics_not_served", extra={"fields": {"cause": cure}})
        yield
        return
    require_prometheus_client()
    from sshgame.server.metrics import Metrics

    metrics = Metrics(backend, state)
    serve = HttpHandler(backend, metrics.page).serve
    host, port = backend.settings.metrics_host, backend.settings.metrics_port
    try:
        if listener:
            server = await asyncio.start_server(serve, sock=listener, limit=LONGEST_REQUEST)
        else:
            server = await asyncio.start_server(serve, host or None, port, limit=LONGEST_REQUEST)
        # The loop passes over a family of addresses that a sandbox forbids, even the only one.
        if not server.sockets:
            raise OSError(errno.EAFNOSUPPORT, "no socket")
    except OSError as error:
        cause = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        raise SettingsError(
            f"Cannot serve metrics on {host} port {port}: {cause}. "
            "Choose another metrics_host or metrics_port, or have systemd pass the socket."
        ) from error
    logger = logging.getLogger("sshgame")
    logger.addHandler(metrics)
    try:
        with closing(server):
            async with in_background(metrics.watch_lag()):
                yield
    finally:
        logger.removeHandler(metrics)


class HttpHandler:
    def __init__(self, backend: Backend, metrics_page: Callable[[], Awaitable[bytes]]) -> None:
        self._backend = backend
        self._metrics_page = metrics_page
        self._clients = 0

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients += 1
        try:
            with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
                if self._clients <= MOST_CLIENTS:
                    async with asyncio.timeout(REQUEST_SECONDS):
                        request = await reader.readuntil(b"\r\n\r\n")
                        await send_answer(writer, await self._respond(request))
        finally:
            self._clients -= 1

    async def _respond(self, request: bytes) -> bytes:
        method, _, rest = request.partition(b" ")
        path = rest.partition(b" ")[0].partition(b"?")[0]
        if method not in (b"GET", b"HEAD"):
            status, body = HTTPStatus.NOT_IMPLEMENTED, b"Only GET and HEAD are served.\n"
        elif path == b"/metrics":
            status, body = HTTPStatus.OK, await self._metrics_page()
        elif path in (b"/health", b"/ready"):
            fault = await self._fault(for_newcomers=path == b"/ready")
            status = HTTPStatus.SERVICE_UNAVAILABLE if fault else HTTPStatus.OK
            body = fault or b"ok\n"
        else:
            status, body = HTTPStatus.NOT_FOUND, b"There are /metrics, /health and /ready.\n"
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\n"
            "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        return head.encode() + (b"" if method == b"HEAD" else body)

    async def _fault(self, *, for_newcomers: bool) -> bytes | None:
        backend = self._backend
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(REQUEST_SECONDS / 2):
                # As a write, which stores nothing, but fails whenever a move would.
                draining = await backend.write(
                    lambda tx: service.is_draining(tx, backend.server_id)
                )
            if backend.database_available:
                return b"draining\n" if draining and for_newcomers else None
        return b"the database is away\n"
