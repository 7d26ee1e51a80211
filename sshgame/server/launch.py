"""All that is settled before the event loop starts: settings, keys and listening sockets."""

import socket
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from sshgame.backend.competition.recurring import check_recurring
from sshgame.backend.core.connect_command import ConnectCommand, connect_command_for
from sshgame.backend.lobby.offered_games import check_games_and_clocks
from sshgame.config import Settings, SettingsError, StateFolder, load_settings
from sshgame.gateway.listening import listen
from sshgame.gateway.policy import AccessPolicy
from sshgame.server.sockets import has_network
from sshgame.server.systemd import extend_start
from sshgame.ssh.host_key import HostKey, ensure_host_key
from sshgame.unix.sockets import (
    listen_for_local_users,
    listen_for_relay,
    relay_account,
    require_group,
)
from sshgame.web import require_extra

ALL_ADDRESSES = ("0.0.0.0", "::")
NAME_LOOKUP_SECONDS = 1
SSHD_PORT = 22
ENABLE_WEB_SOCKET = (
    "Run: sshgame template web-socket > /etc/systemd/system/sshgame-web.socket && systemctl stop "
    "'sshgame*' && systemctl enable sshgame-web.socket && systemctl start sshgame"
)


@dataclass(frozen=True, slots=True)
class ServeOptions:
    """What the command line said."""

    state: StateFolder
    config: Path | None
    flags: Mapping[str, object]

    def read_settings(self) -> Settings:
        """Read them afresh. Raises SettingsError."""
        return check_recurring(check_games_and_clocks(load_settings(self.config, self.flags)))


@dataclass(slots=True)
class ListeningSockets:
    ssh: list[socket.socket] = field(default_factory=list)
    web: list[socket.socket] = field(default_factory=list)
    relay: socket.socket | None = None
    metrics: socket.socket | None = None
    local: socket.socket | None = None
    own_paths: list[Path] = field(default_factory=list)
    """The sockets' files that are ours to remove."""

    def close(self) -> None:
        for listener in (*self.ssh, *self.web, self.relay, self.local):
            if listener:
                listener.close()
        while self.own_paths:
            self.own_paths.pop().unlink(missing_ok=True)


@dataclass(frozen=True, slots=True)
class Launch:
    options: ServeOptions
    requested_settings: Settings
    settings: Settings
    """As requested, with the real port."""
    host_key: HostKey
    policy: AccessPolicy
    sockets: ListeningSockets
    relay_uid: int | None
    own_name: str
    """What to call this machine to a client whose own route to it would not serve a friend."""
    reload_other_workers: Callable[[], None] = lambda: None
    still_starting: Callable[[], None] = extend_start
    """Asks whoever waits for the start for more time."""

    def door_for_guests(self, settings: Settings) -> tuple[str, int, str] | None:
        """Return the address, port and host key by which a guest on this machine gets in."""
        if (
            not self.sockets.ssh
            or not settings.guests
            or settings.authorized_keys
            or settings.proxies
        ):
            return None
        host, port = self.sockets.ssh[0].getsockname()[:2]
        host = "localhost" if host in ALL_ADDRESSES else host
        return host, port, self.host_key.get_fingerprint()

    def announce(self) -> None:
        """Print how to connect."""
        settings = self.settings
        lines = [f"{settings.name} is ready."]
        if self.sockets.ssh:
            bound = self.sockets.ssh[0].getsockname()[0]
            here = "localhost" if bound in ALL_ADDRESSES else settings.host or bound
            near = ConnectCommand(here, settings.port)
            far = ConnectCommand(
                settings.public_host or self.own_name, settings.public_port or settings.port
            )
            lines.append(f"To play: {near.ssh_line()}")
            if far != near:
                lines.append(f"From another machine: {far.ssh_line()}")
        if self.sockets.relay:
            lines.append(f"Through sshd: the user {settings.relay_user}")
        if self.sockets.local:
            local = ConnectCommand("", 0, local_socket=settings.local_socket)
            lines.append(f"As a user of this machine: {local.ssh_line()}")
        if self.sockets.web:
            here = connect_command_for(settings, ConnectCommand(self.own_name, settings.port))
            lines.append(f"In a browser: {here.link(settings)}")
        lines.append(f"Host key: {self.host_key.get_fingerprint()} (ED25519)")
        text, encoding = "\n".join(lines) + "\n", getattr(sys.stdout, "encoding", "ascii")
        # In one write, or the log's thread could begin a line before this one has ended.
        with suppress(OSError):
            print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)


def prepare_launch(
    options: ServeOptions, settings: Settings, inherited: Iterable[tuple[str, socket.socket]]
) -> Launch:
    """Read the keys and open the sockets that were not inherited. Raises SettingsError."""
    sockets = ListeningSockets()
    for name, passed in inherited:
        if name == "metrics":
            sockets.metrics = passed
        elif name == "web":
            sockets.web.append(passed)
        elif name == "local":
            sockets.local = passed
        elif passed.family == socket.AF_UNIX:
            sockets.relay = passed
        else:
            sockets.ssh.append(passed)
    options.state.prepare()
    key, policy = ensure_host_key(options.state.host_key), AccessPolicy.of(settings)
    # A unit that passes only UNIX sockets may have no network at all.
    if not (sockets.ssh or sockets.relay or (sockets.local and not has_network())):
        sockets.ssh = listen(settings.host, settings.port)
    _listen_for_browsers(settings, sockets)
    relay_uid = None
    if sockets.relay or settings.relay_socket:
        account = relay_account(settings.relay_user)
        relay_uid = account.pw_uid
        if not sockets.relay:
            sockets.relay = listen_for_relay(Path(settings.relay_socket), account)
            sockets.own_paths.append(Path(settings.relay_socket))
    require_group("local_group", settings.local_group)
    require_group("moderator_group", settings.moderator_group)
    if settings.local_socket and not sockets.local:
        sockets.local = listen_for_local_users(Path(settings.local_socket))
        sockets.own_paths.append(Path(settings.local_socket))
    bound, port = ALL_ADDRESSES[0], SSHD_PORT if sockets.relay else 0
    if sockets.ssh:
        bound, port = sockets.ssh[0].getsockname()[:2]
    own_name = _machine_name() if bound in ALL_ADDRESSES else settings.host or bound
    real = replace(
        settings,
        port=port,
        web_port=sockets.web[0].getsockname()[1] if sockets.web else 0,
        local_socket=sockets.local.getsockname() if sockets.local else "",
    )
    return Launch(options, settings, real, key, policy, sockets, relay_uid, own_name)


def _listen_for_browsers(settings: Settings, sockets: ListeningSockets) -> None:
    if not (settings.web_port or sockets.web):
        return
    require_extra("web")
    if not (sockets.web or has_network()):
        raise SettingsError(
            f"This service has no network to serve browsers on. {ENABLE_WEB_SOCKET}"
        )
    sockets.web = sockets.web or listen(settings.web_host, settings.web_port, "web_")


def require_web_as_set(settings: Settings, places: Iterable[tuple[str, int]]) -> None:
    """Raise SettingsError if systemd listens for browsers elsewhere than the settings say."""
    for host, port in places:
        if not settings.web_port:
            raise SettingsError(
                "systemd listens for browsers, but web_port is not set. "
                "Set it, or run: systemctl disable --now sshgame-web.socket"
            )
        if not is_place(settings.web_host, settings.web_port, host, port):
            raise SettingsError(
                f"systemd listens on port {port} of {host}, which is not what the settings "
                f"web_host and web_port say. {ENABLE_WEB_SOCKET}"
            )


def require_as_set(settings: Settings, places: Iterable[tuple[str, int]]) -> None:
    """Raise SettingsError if systemd listens for players elsewhere than the settings say.

    A default leaves the choice to the socket's unit.
    """
    wanted_port = 0 if settings.port == Settings().port else settings.port
    for host, port in places:
        if not is_place(settings.host, wanted_port, host, port):
            raise SettingsError(
                f"systemd listens on port {port} of {host}, which is not what the settings host "
                "and port say. Run: sshgame template port-socket > /etc/systemd/system/"
                "sshgame.socket && systemctl stop 'sshgame*' && systemctl daemon-reload && "
                "systemctl start sshgame"
            )


def is_place(wanted_host: str, wanted_port: int, host: str, port: int) -> bool:
    """An empty host, or port 0, stands for any."""
    if wanted_port not in (0, port):
        return False
    if not wanted_host or {wanted_host, host} <= {*ALL_ADDRESSES}:
        return True
    try:
        return host in [found[4][0] for found in socket.getaddrinfo(wanted_host, None)]
    except (OSError, UnicodeError):
        return False


def _machine_name() -> str:
    """The host name, unless even this machine cannot find itself by it."""
    found = []

    def look_up() -> None:
        with suppress(OSError, UnicodeError):
            socket.getaddrinfo(socket.gethostname(), None)
            found.append(socket.gethostname())

    lookup = threading.Thread(target=look_up, daemon=True)
    lookup.start()
    lookup.join(NAME_LOOKUP_SECONDS)
    return found[0] if found else "localhost"
