"""Listening sockets: our own, or those that systemd passes in."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Callable

from sshgame.config import SettingsError

log = logging.getLogger(__name__)

BACKLOG = 1024
FIRST_PASSED_DESCRIPTOR = 3
ACCEPTS_PER_TURN = 8
RETRY_SECONDS = 0.5

_CURES = {
    errno.EADDRINUSE: "it is in use. Stop what listens there, or choose another with {port}",
    errno.EACCES: "it needs privileges. Choose a port above 1023, or see docs/operating.md",
    errno.EADDRNOTAVAIL: "this machine has no such address. Correct {host}, or leave it out",
}


def passed_sockets() -> list[tuple[str, socket.socket]]:
    """Return the sockets that systemd passed in, with their names. Raises SettingsError.

    They are taken once, and no child process hears of them.
    """
    pid, count = os.environ.pop("LISTEN_PID", ""), os.environ.pop("LISTEN_FDS", "")
    names = dict(enumerate(os.environ.pop("LISTEN_FDNAMES", "").split(":")))
    if pid != str(os.getpid()) or not count.isdecimal():
        return []
    sockets = []
    for descriptor in range(FIRST_PASSED_DESCRIPTOR, FIRST_PASSED_DESCRIPTOR + int(count)):
        try:
            passed = socket.socket(fileno=descriptor)
            if passed.type != socket.SOCK_STREAM:
                raise OSError
            passed.listen(BACKLOG)
        except OSError:
            raise SettingsError(
                f"Descriptor {descriptor} is not a listening socket. "
                "The socket unit needs ListenStream= and Accept=no."
            ) from None
        passed.set_inheritable(False)
        sockets.append((names.get(descriptor - FIRST_PASSED_DESCRIPTOR, ""), passed))
    return sockets


def listen(host: str, port: int, prefix: str = "--") -> list[socket.socket]:
    """Return a socket for each address of `host`, or of the machine if it is empty.

    They all have one port. Raises SettingsError, whose names for these two begin with `prefix`.
    """
    sockets: list[socket.socket] = []
    try:
        if not host:
            both = socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if both else socket.AF_INET
            return [
                socket.create_server(
                    ("", port), family=family, backlog=BACKLOG, dualstack_ipv6=both
                )
            ]
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        places = dict.fromkeys((family, address) for family, _, _, _, address in found)
        for number, (family, address) in enumerate(places, 1):
            try:
                place = (address[0], port, *address[2:])
                sockets.append(socket.create_server(place, family=family, backlog=BACKLOG))
                port = sockets[0].getsockname()[1]
            except OSError as error:
                # A name often has an IPv6 address on a machine that has IPv6 switched off.
                absent = error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
                if not absent or (number == len(places) and not sockets):
                    raise
    except (socket.gaierror, UnicodeError):
        raise SettingsError(
            f"Cannot find the host {host!r}. Correct {prefix}host, or leave it out."
        ) from None
    except OSError as error:
        for opened in sockets:
            opened.close()
        cure = _CURES.get(error.errno or 0, str(error.strerror))
        cure = cure.format(host=f"{prefix}host", port=f"{prefix}port")
        where = f"port {port} of {host}" if host else f"port {port}"
        raise SettingsError(f"Cannot listen on {where}: {cure}.") from None
    return sockets


class Acceptor:
    """Hands each new connection to `accepted`, and outlasts a shortage of descriptors."""

    def __init__(self, listener: socket.socket, accepted: Callable[[socket.socket], None]) -> None:
        self._listener = listener
        self._accepted = accepted
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None
        listener.setblocking(False)
        self._watch()

    def _watch(self) -> None:
        self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(ACCEPTS_PER_TURN):
            try:
                client, _address = self._listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                log.error("cannot_accept", extra={"fields": {"cause": error.strerror}})
                self._loop.remove_reader(self._listener.fileno())
                self._retry = self._loop.call_later(RETRY_SECONDS, self._watch)
                return
            client.setblocking(False)
            self._accepted(client)

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._loop.remove_reader(self._listener.fileno())
        self._listener.close()
