"""Metrics and health checks over HTTP. This module is imported only when they are on.

They are answered on the event loop, so a server that is stuck does not look healthy.
"""

import asyncio
import logging
import socket
import time
from collections import Counter as Tally
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from aiohttp import web
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from sshgame.backend import operator
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal
from sshgame.config import StateFolder
from sshgame.config.last_backup import last_backup
from sshgame.games import GAMES
from sshgame.gateway.listening import listen
from sshgame.server.background import in_background
from sshgame.store import service
from sshgame.web.http import serve_http

MOST_CLIENTS = 32
REQUEST_SECONDS = 5
LAG_INTERVAL = 0.1
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics(logging.Handler):
    """Events are counted from the log, so the rest of the server need not know of metrics."""

    def __init__(self, backend: Backend, state: StateFolder) -> None:
        super().__init__()
        self._state = state
        self._backend = backend
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(name, meaning, labels, "sshgame", registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(name, meaning, labels, "sshgame", registry=registry)

        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(name, meaning, (), "sshgame", registry=registry, buckets=BUCKETS)

        self._players = gauge("players", "Sessions in this process.", "front")
        self._matches = gauge("matches", "Unfinished matches in the database.", "game")
        self._store_up = gauge("store_up", "1 while the database can be written.")
        self._size = gauge("database_bytes", "The size of the database.")
        self._backup_at = gauge("last_backup_timestamp_seconds", "The last good backup, or 0.")
        self._backup_failed = gauge("last_backup_failed", "1 if the latest backup failed.")
        self._ended = counter("matches_ended", "Matches that ended here.", "game", "reason")
        self._refusals = counter("refusals", "Connections and codes refused.", "reason")
        self._errors = counter("errors", "Errors logged.")
        self._lag = histogram("loop_lag_seconds", "How late the event loop ran a timer.")
        backend.context.on_move = histogram(
            "move_seconds", "Time to store and announce a move."
        ).observe

    def emit(self, record: logging.LogRecord) -> None:
        fields = getattr(record, "fields", {})
        if record.levelno >= logging.ERROR:
            self._errors.inc()
        elif record.msg in ("refused", "wrong_code"):
            self._refusals.labels(fields.get("reason", record.msg)).inc()
        elif record.msg == "match_ended":
            self._ended.labels(fields["game"], fields["reason"]).inc()

    async def watch_lag(self) -> None:
        while True:
            due = time.monotonic() + LAG_INTERVAL
            await asyncio.sleep(LAG_INTERVAL)
            self._lag.observe(max(0.0, time.monotonic() - due))

    async def page(self, _: web.Request) -> web.Response:
        backend = self._backend
        # With the database away, the rest is wanted more than ever.
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(2):
                unfinished = await backend.read(operator.count_unfinished)
                self._size.set(await backend.read(lambda tx: tx.database_bytes()))
            for game in GAMES:
                self._matches.labels(game).set(unfinished.get(game, 0))
        fronts = Tally(session.visitor.front for session in backend.sessions.values())
        for front in FrontEnd:
            self._players.labels(front.value).set(fronts[front])
        self._store_up.set(backend.database_available)
        backup = await asyncio.to_thread(last_backup, self._state)
        self._backup_at.set(backup.made_at or 0)
        self._backup_failed.set(bool(backup.failure))
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=generate_latest(self._registry), headers=headers)


async def _check_health(backend: Backend, request: web.Request) -> web.Response:
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(REQUEST_SECONDS / 2):
            # As a write, which stores nothing, but fails whenever a move would.
            draining = await backend.write(lambda tx: service.is_draining(tx, backend.server_id))
        if backend.database_available:
            if draining and request.path == "/ready":
                raise web.HTTPServiceUnavailable(text="draining\n")
            return web.Response(text="ok\n")
    raise web.HTTPServiceUnavailable(text="the database is away\n")


@asynccontextmanager
async def serve_metrics(
    backend: Backend, state: StateFolder, listener: socket.socket | None
) -> AsyncIterator[None]:
    """Serve on systemd's socket, or else where the settings say. Raises SettingsError."""
    host, port = backend.settings.metrics_host, backend.settings.metrics_port
    listeners = [listener] if listener else listen(host, port, "metrics_")
    metrics, app = Metrics(backend, state), web.Application()
    app.router.add_get("/metrics", metrics.page)
    for path in ("/health", "/ready"):
        app.router.add_get(path, partial(_check_health, backend))
    logger = logging.getLogger("sshgame")
    logger.addHandler(metrics)
    try:
        async with (
            serve_http(app, listeners, MOST_CLIENTS, REQUEST_SECONDS),
            in_background(metrics.watch_lag()),
        ):
            yield
    finally:
        logger.removeHandler(metrics)
