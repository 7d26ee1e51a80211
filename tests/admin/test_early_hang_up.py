"""A client that leaves while its answer is being prepared. uvloop raises on a write after that."""

import asyncio
import socket
import struct

import uvloop

from sshgame.server.monitoring import HttpHandler


async def reset_before_the_page_is_ready():
    asked, gone = asyncio.Event(), asyncio.Event()

    async def page():
        asked.set()
        await gone.wait()
        return b"late"

    accepted = asyncio.Queue()
    server = await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1", 0)
    with socket.create_connection(server.sockets[0].getsockname()) as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        client.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
        reader, writer = await accepted.get()
        serving = asyncio.create_task(HttpHandler(None, page).serve(reader, writer))
        await asked.wait()
    await asyncio.gather(writer.wait_closed(), return_exceptions=True)
    gone.set()
    server.close()
    return await asyncio.gather(serving, return_exceptions=True)


def test_a_scraper_that_resets_its_connection_causes_no_error():
    assert uvloop.run(reset_before_the_page_is_ready()) == [None]
