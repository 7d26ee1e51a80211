"""The files that a sysadmin installs, filled in for one installation."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from sshgame import relay
from sshgame.config import Settings
from sshgame.config.schema import DOCS, FIELDS
from sshgame.games import GAMES
from sshgame.installation.locations import SYSTEM_CONFIG
from sshgame.installation.systemd_unit import HOMES, Unit
from sshgame.local_client import DEFAULT_SOCKET

RELAY_SOCKET = "/run/sshgame-relay.sock"
RELAY_UNIT = "sshgame-relay.socket"
METRICS_PORT = 9722
WEB_PORT = 8722
FIRST_TO_CLOSE_UNUSED = (9, 2)

_NO_NETWORK = """\
# The server has no network but the sockets that systemd hands it.
# It can still reach PostgreSQL through a UNIX socket.
PrivateNetwork=yes
IPAddressDeny=any
RestrictAddressFamilies=AF_UNIX"""
_OWN_PORT = "RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6"
_SEES_USERS = "# PrivateUsers would hide which account is at the other end of a UNIX socket."


@dataclass(frozen=True, slots=True)
class Installation:
    config: Path = SYSTEM_CONFIG
    settings: Settings = field(default_factory=Settings)
    python: Path = Path(sys.executable)
    package: Path = Path(__file__).parents[1]

    @property
    def in_a_home(self) -> bool:
        paths = [self.python, self.python.resolve(), self.package, self.config]
        paths.append(Path(self.settings.authorized_keys))
        return any(path.is_relative_to(home) for path in paths for home in HOMES)

    @property
    def relay_socket(self) -> str:
        return self.settings.relay_socket or RELAY_SOCKET


def system_file(name: str, installation: Installation) -> str:
    """Return the text of a template. The socket needs `settings.host` to be an IP address."""
    settings = installation.settings
    if name.endswith("service"):
        return _service(name, installation)
    if name == "sshd":
        return relay.sshd_block(
            settings.relay_user, installation.relay_socket, closes_unused=sshd_closes_unused()
        )
    if name == "settings":
        return _settings_file()
    if name == "fail2ban-filter":
        return _template(name)
    web_url = urlsplit(settings.web_url)
    return _template(name).format(
        address=_bracketed(settings.host),
        port=",".join(map(str, sorted(_ports_for_players(installation)))),
        relay_socket=installation.relay_socket.replace("%", "%%"),
        local_socket=(settings.local_socket or DEFAULT_SOCKET).replace("%", "%%"),
        listen=f"{_bracketed(settings.host)}:{settings.port}" if settings.host else settings.port,
        relay_user=settings.relay_user,
        metrics_address=_place(settings.metrics_host, settings.metrics_port or METRICS_PORT),
        web_address=_place(settings.web_host, settings.web_port or WEB_PORT),
        web_name=web_url.hostname,
        https_port=web_url.port or 443,
    )


def _place(host: str, port: int) -> str:
    """systemd takes no names."""
    return f"{_bracketed('127.0.0.1' if host == 'localhost' else host or '::')}:{port}"


def _ports_for_players(installation: Installation) -> set[int]:
    settings = installation.settings
    ports = {settings.public_port or settings.port}
    if settings.relay_socket or Unit.is_up(RELAY_UNIT):
        ports.add(22)
    if settings.web_port:
        ports.add(settings.web_port)
    if settings.web_url.startswith("https:"):
        ports.add(urlsplit(settings.web_url).port or 443)
    return ports


def default_as_toml(name: str) -> str:
    # JSON's strings, numbers, booleans and lists are TOML's too.
    return json.dumps(list(GAMES) if name == "games" else FIELDS[name].default)


def _settings_file() -> str:
    lines = [
        "# Settings for sshgame. Each is shown with its default: remove the # to change one.",
        "# Check them with `sshgame doctor`. A reload applies all but those marked (restart).",
        "# The manual's reference also lists some limits that are seldom changed.",
    ]
    for name, doc in DOCS.items():
        table, _, key = name.rpartition(".")
        if doc.heading:
            lines += ["", f"[{table}]" if table else f"## {doc.heading}", ""]
        if not doc.rare:
            lines.append(f"# {doc.meaning} (restart)" if doc.restart else f"# {doc.meaning}")
            lines.append(f"#{key} = {default_as_toml(name)}")
    return "\n".join(lines) + "\n"


def _service(name: str, installation: Installation) -> str:
    if name == "port-service":
        needs, network = "Wants=network-online.target", _OWN_PORT
        after = "network-online.target "
    elif name == "sockets-service":
        needs, network = "# Enabling a socket makes this service want it.", _NO_NETWORK
        after = ""
    else:
        socket = RELAY_UNIT if name == "relay-service" else "sshgame.socket"
        needs, network = f"Requires={socket}", _NO_NETWORK
        after = f"{socket} "
    settings = installation.settings
    unix_sockets = settings.relay_socket or settings.local_socket or settings.moderator_group
    sees_users = unix_sockets or name in ("relay-service", "sockets-service")
    return _template("service").format(
        needs=needs,
        after=after,
        network=network,
        users=_SEES_USERS if sees_users else "PrivateUsers=yes",
        command=f"{_unit_word(installation.python)} -m sshgame",
        config=_unit_word(installation.config).replace("$", "$$"),
        protect_home="read-only" if installation.in_a_home else "yes",
    )


def _template(name: str) -> str:
    return (files("sshgame.installation") / "templates" / name).read_text("utf-8")


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _unit_word(path: Path) -> str:
    word = str(path).replace("%", "%%")
    if re.search(r"""[\s"'\\]""", word):
        return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'
    return word


def find_sshd() -> str | None:
    """Return its path, or None if it is not installed."""
    return shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")


def sshd_closes_unused() -> bool:
    """Whether it knows UnusedConnectionTimeout. One that does not would refuse to start."""
    if (sshd := find_sshd()) is None:
        return False
    # Releases without -V name their version as they complain of it.
    said = subprocess.run([sshd, "-V"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r"OpenSSH_(\d+)\.(\d+)", said)
    return version is not None and (int(version[1]), int(version[2])) >= FIRST_TO_CLOSE_UNUSED
