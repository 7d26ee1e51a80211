"""The PROXY protocol, versions 1 and 2: a balancer's word on who is calling."""

import struct
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

V1_START, V1_LONGEST = b"PROXY ", 107
V2_START, V2_LONGEST = b"\r\n\r\n\0\r\nQUIT\n", 4096
V2_LOCAL, V2_PROXY = 0x20, 0x21
V2_LAST_FAMILY, V2_LAST_TRANSPORT = 3, 2
"""The specification defines addresses up to UNIX, and transports up to datagrams."""
V2_LAYOUTS = {0x11: struct.Struct(">4s4sHH"), 0x21: struct.Struct(">16s16sHH")}

Receive = Callable[[int], Awaitable[bytes]]
"""Gives at most that many bytes, and none at the end."""


class Route(NamedTuple):
    client: str
    dialled: tuple[str, int]


async def read_header(receive: Receive) -> Route | None:
    """Reads not a byte beyond it. None if it names no TCP client, as in a health check.

    Raises ValueError for anything but a header, and EOFError if the connection ends first.
    """

    async def exactly(count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := await receive(count - len(data))):
                raise EOFError
            data += more
        return data

    header = await exactly(len(V1_START))
    if header == V1_START:
        while not header.endswith(b"\n") and len(header) < V1_LONGEST:
            header += await exactly(1)
        return _from_text(header.decode("ascii"))
    if not V2_START.startswith(header):
        raise ValueError("no header")
    start, command, family, length = struct.unpack(">12sBBH", header + await exactly(10))
    if start != V2_START or command not in (V2_LOCAL, V2_PROXY) or length > V2_LONGEST:
        raise ValueError("not version 2")
    body = await exactly(length)
    if command == V2_LOCAL:
        return None
    if family >> 4 > V2_LAST_FAMILY or family & 0xF > V2_LAST_TRANSPORT:
        raise ValueError("no such family")
    layout = V2_LAYOUTS.get(family)
    if layout is None:
        return None
    if length < layout.size:
        raise ValueError("addresses cut short")
    client, dialled, _, port = layout.unpack_from(body)
    return Route(str(ip_address(client)), (str(ip_address(dialled)), port))


def _from_text(line: str) -> Route | None:
    if not line.endswith("\r\n"):
        raise ValueError("no end of line")
    match line[:-2].split(" "):
        case [_, "UNKNOWN", *_]:
            return None
        case [_, "TCP4" | "TCP6" as family, client, dialled, *ports] if _are_two_ports(ports):
            address = IPv4Address if family == "TCP4" else IPv6Address
            return Route(str(address(client)), (str(address(dialled)), int(ports[1])))
    raise ValueError("not version 1")


def _are_two_ports(words: list[str]) -> bool:
    return len(words) == 2 and all(word.isdecimal() and int(word) < 65536 for word in words)
