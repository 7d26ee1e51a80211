import asyncio
import io
import json
import socket
import struct
from contextlib import suppress
from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sshgame.gateway.proxy import V2_LONGEST, Route, read_header
from tests.support.openssh import Light, asyncssh
from tests.support.server import Server

SIGNATURE = bytes.fromhex("0d0a0d0a000d0a515549540a")
BANNER = b"SSH-2.0-client\r\n"


def text_header(client, dialled="198.51.100.1", port=22):
    return f"PROXY TCP{ip_address(client).version} {client} {dialled} 50000 {port}\r\n".encode()


def binary_header(client, dialled="198.51.100.1", port=22, extras=b""):
    client, dialled = ip_address(client), ip_address(dialled)
    body = client.packed + dialled.packed + struct.pack(">HH", 50000, port) + extras
    family = 0x11 if client.version == 4 else 0x21
    return SIGNATURE + struct.pack(">BBH", 0x21, family, len(body)) + body


def read(stream, at_most=1000):
    async def receive(count):
        return stream.read(min(count, at_most))

    # Nothing here waits, so it needs no event loop.
    try:
        read_header(receive).send(None)
    except StopIteration as finished:
        return finished.value


addresses = st.sampled_from([4, 6]).flatmap(lambda v: st.tuples(*[st.ip_addresses(v=v)] * 2))
writers = st.sampled_from([text_header, binary_header])


@given(writers, addresses, st.integers(0, 65535), st.integers(1, 40))
def test_a_header_is_read_in_any_pieces_and_no_further(write, ends, port, piece):
    client, dialled = map(str, ends)
    stream = io.BytesIO(write(client, dialled, port) + BANNER)
    assert read(stream, piece) == Route(client, (dialled, port))
    assert stream.read() == BANNER


@given(writers, addresses, st.integers(0, 60), st.integers(0, 3), st.binary(max_size=5))
def test_a_damaged_header_gives_an_address_or_a_refusal(write, ends, at, cut, noise):
    header = write(*map(str, ends))
    stream = io.BytesIO(header[:at] + noise + header[at + cut :] + BANNER * 400)
    with suppress(ValueError):
        if route := read(stream):
            assert ip_address(route.client).version == ip_address(route.dialled[0]).version
    assert stream.tell() <= 16 + V2_LONGEST


@pytest.mark.parametrize(
    ("header", "client"),
    [
        (b"PROXY UNKNOWN\r\n", None),
        (b"PROXY UNKNOWN ::1 ::1 1 2\r\n", None),
        (SIGNATURE + b"\x20\x00\x00\x00", None),
        (SIGNATURE + b"\x21\x31\x00\xd8" + bytes(216), None),
        (SIGNATURE + b"\x21\x12\x00\x0c" + bytes(12), None),
        (binary_header("192.0.2.7", extras=b"\x04\x00\x02\0\0"), "192.0.2.7"),
    ],
)
def test_health_checks_and_extensions_are_understood(header, client):
    stream = io.BytesIO(header + BANNER)
    route = read(stream)
    assert (route and route.client, stream.read()) == (client, BANNER)


@pytest.mark.parametrize(
    "header",
    [
        BANNER,
        b"PROXY TCP4 ::1 ::1 1 2\r\n",
        b"PROXY TCP4 192.0.2.7 192.0.2.8 1 65536\r\n",
        b"PROXY TCP4 192.0.2.7 192.0.2.8 1\r\n",
        b"PROXY TCP4 192.0.2.7 192.0.2.8 1 2\n",
        b"PROXY UNKNOWN " + b"x" * 200,
        SIGNATURE + b"\x21\x11\x00\x02ab",
        SIGNATURE + b"\x21\x11\xff\xff",
        SIGNATURE + b"\x31\x11\x00\x00",
        SIGNATURE + b"\x21\x41\x00\x00",
        SIGNATURE + b"\x21\x13\x00\x00",
    ],
)
def test_anything_else_is_refused(header):
    with pytest.raises(ValueError):
        read(io.BytesIO(header))


def dial(server, header):
    line = socket.create_connection(("127.0.0.1", server.port), 60)
    line.sendall(header)
    return line


def through(server, header):
    line = dial(server, header)
    line.setblocking(False)
    return Light(server, user="guest", sock=line)


def addresses_online(server):
    return sorted(
        row["address"] for row in json.loads(server.command("admin", "who", "--json").stdout)
    )


async def test_only_a_listed_balancer_is_believed_and_limits_see_the_real_address(tmp_path):
    settings = {"proxies": ["127.0.0.1"], "limits": {"connections_per_address": 1}}
    with Server(tmp_path, settings=settings) as server:
        async with (
            through(server, text_header("192.0.2.7")) as one,
            through(server, binary_header("2001:db8::7", "2001:db8::1")) as other,
        ):
            await asyncio.gather(one.expect("hello"), other.expect("hello"))
            assert addresses_online(server) == ["192.0.2.7", "2001:db8::7"]
            with pytest.raises(asyncssh.DisconnectError, match="Too many connections"):
                await through(server, binary_header("192.0.2.7")).open()
        with dial(server, BANNER):
            server.logs("refused address=127.0.0.1 reason=proxy_header")

        server.reload({"proxies": ["192.0.2.0/24"]})
        async with Light(server, user="guest") as direct:
            await direct.expect("hello")
        with suppress(asyncssh.Error, OSError):
            async with through(server, text_header("192.0.2.99")) as pretender:
                await pretender.expect("hello")
        assert "192.0.2.99" not in server.log() + str(addresses_online(server))
