"""Clients that send too much, or read too little. Each returns when it is cut off."""

import asyncio
import itertools
import json
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from benchmarks.abuse.scenario import ONE_ADDRESS, Finding, Setup, repeat_for
from benchmarks.speed.servers import Running
from sshgame.backend.core import codes
from sshgame.channel import MAX_SIZE
from tests.support.openssh import HOST, asyncssh, connect

TICK = 0.02
SILENT_CONNECTIONS = 300
ESCAPE = b"\x1b"

Misbehaviour = Callable[[Running, str], Awaitable[None]]

offered: Counter[str] = Counter()


@asynccontextmanager
async def _session(server: Running, source: str, command: str | None = None) -> AsyncIterator[Any]:
    """On the largest screen, with the largest window, and deaf to the answers."""
    async with connect(server, user="guest", local_addr=(source, 0)) as connection:
        channel, _ = await connection.create_session(
            asyncssh.SSHClientSession,
            command,
            encoding=None,
            term_type=None if command else "xterm-256color",
            term_size=MAX_SIZE,
            env={"COLORTERM": "truecolor"},
            window=2**32 - 1,
        )
        yield channel


async def _keep_sending(channel: Any, name: str, send: Callable[[], object], each: int) -> None:
    """As fast as the server takes it, up to `each` times a tick."""
    transport = channel.get_connection()._transport
    while not channel.is_closing():
        if channel.get_write_buffer_size() + transport.get_write_buffer_size() < 65536:
            for _ in range(each):
                send()
            offered[name] += each
        await asyncio.sleep(TICK)


async def silent(server: Running, source: str) -> None:
    async def one() -> None:
        reader, writer = await asyncio.open_connection(HOST, server.port, local_addr=(source, 0))
        offered["silent connections"] += 1
        with suppress(OSError):
            await reader.read()
        writer.close()

    # After the others, or these would leave their address no place for them.
    await asyncio.sleep(2)
    await asyncio.gather(*(one() for _ in range(SILENT_CONNECTIONS)))


async def key_flood(server: Running, source: str) -> None:
    # Another game, the rules and back, and Ctrl+L: each repaints most of the screen.
    keys = itertools.cycle([b"\x1b[C", b"?", b"\x0c", b"?"])
    async with _session(server, source) as channel:
        await _keep_sending(channel, "keys", lambda: channel.write(next(keys)), 40)


async def page_flood(server: Running, source: str) -> None:
    keys = itertools.cycle([b"?", ESCAPE, b"b", ESCAPE, b"a", ESCAPE, b"r", ESCAPE])
    async with _session(server, source) as channel:
        await _keep_sending(channel, "page keys", lambda: channel.write(next(keys)), 2)


async def resize_flood(server: Running, source: str) -> None:
    sizes = itertools.cycle([(60_000, 60_000), (299, 99), (298, 98)])
    async with _session(server, source) as channel:
        await _keep_sending(
            channel, "resizes", lambda: channel.change_terminal_size(*next(sizes)), 40
        )


async def endless_paste(server: Running, source: str) -> None:
    async with _session(server, source) as channel:
        channel.write(b"e\x1b[200~")
        await _keep_sending(channel, "KB pasted", lambda: channel.write(b"x" * 1024), 32)


async def never_reads(server: Running, source: str) -> None:
    async with _session(server, source) as channel:
        channel.get_connection()._transport.pause_reading()
        await _keep_sending(channel, "repaints left unread", lambda: channel.write(b"\x0c"), 1)


async def code_guessing(server: Running, source: str) -> None:
    def guess() -> None:
        line = json.dumps({"type": "join", "code": codes.new_code(codes.ROOM_CODE_LENGTH)})
        channel.write(f"{line}\n".encode())

    async with _session(server, source, "api") as channel:
        await _keep_sending(channel, "codes guessed", guess, 10)


KINDS = (silent, key_flood, page_flood, resize_flood, endless_paste, never_reads, code_guessing)


async def _flood(setup: Setup, kinds: tuple[Misbehaviour, ...]) -> Finding:
    async def client(kind: Misbehaviour) -> None:
        await kind(setup.server, ONE_ADDRESS)
        await asyncio.sleep(1)

    await repeat_for(setup.seconds, [partial(client, kind) for kind in kinds * setup.of_each])
    return Finding(", ".join(f"{count:,} {what}" for what, count in offered.items()))


async def all_together(setup: Setup) -> Finding:
    """Every kind at once, all from one address."""
    return await _flood(setup, KINDS)


async def pages(setup: Setup) -> Finding:
    """Pages opened and closed without pause, on the largest screen."""
    return await _flood(setup, (page_flood,))
