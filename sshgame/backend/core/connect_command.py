"""The command line, and the link, that reach a server."""

import shlex
import socket
from typing import NamedTuple

from sshgame.config import Settings
from sshgame.local_client import DEFAULT_SOCKET

EVERY_ADDRESS = ("", "0.0.0.0", "::")


class ConnectCommand(NamedTuple):
    host: str
    port: int
    sshd_account: str = ""
    """Set if the way is through the machine's own sshd, which knows the game by one user name."""
    local_socket: str = ""
    """Set if the way is `sshgame play`. Being a guest still takes ssh."""
    web_origin: str = ""
    """Set if the way is a browser."""

    def link(self, settings: Settings, command: str = "") -> str:
        """Return the address that runs `command` in a browser. It is empty if the web is off."""
        origin = settings.web_url or self.web_origin
        if settings.web_port and not origin:
            host = self.host if settings.web_host in EVERY_ADDRESS else settings.web_host
            scheme = "https" if settings.web_certificate else "http"
            origin = f"{scheme}://{f'[{host}]' if ':' in host else host}:{settings.web_port}"
        return origin and "/".join([origin, *command.split()])

    def ssh_line(self, command: str = "", user: str = "play") -> str:
        """Return what to type to run `command` in a terminal."""
        if self.local_socket and user != "guest":
            return self._play_line(command)
        words = ["ssh"]
        if command:
            words.append("-t")
        if self.port != 22:
            words.append(f"-p {self.port}")
        if self.sshd_account and user == "guest":
            words.append("-o PubkeyAuthentication=no")
        words.append(f"{self.sshd_account or user}@{self.host}")
        if command:
            words.append(command)
        return " ".join(words)

    def _play_line(self, command: str) -> str:
        words = ["sshgame", "play"]
        if self.local_socket != DEFAULT_SOCKET:
            words += ["--socket", shlex.quote(self.local_socket)]
        if command:
            words.append(command)
        return " ".join(words)


def connect_command_for(settings: Settings, via: ConnectCommand | None) -> ConnectCommand:
    """Return the way in: the public host and port if set, or else the way that a client came."""
    if via is None:
        on_every_address = settings.host in EVERY_ADDRESS
        own_name = socket.gethostname() if on_every_address else settings.host
        via = ConnectCommand(own_name, settings.port)
    return via._replace(
        host=settings.public_host or via.host, port=settings.public_port or via.port
    )


def guest_line(settings: Settings, via: ConnectCommand | None) -> str:
    """Return what to type to come as a guest. Through sshd, no user is called guest."""
    return connect_command_for(settings, via).ssh_line(user="guest")
