"""What a request says of its sender, and how much of that to believe."""

from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from sshgame.addresses import in_networks, plain_address
from sshgame.backend.core.codes import (
    MATCH_ID_LENGTH,
    ROOM_CODE_LENGTH,
    CodeKind,
    identify_code,
    normalize_code,
)
from sshgame.config import Settings
from sshgame.gateway.commands import PLAYING, BadCommand, SshCommand, parse_command

LOOPBACK = ("127.0.0.0/8", "::1/128")

_CODES = {
    "join": (CodeKind.ROOM,),
    "enter": (CodeKind.COMPETITION,),
    "watch": (CodeKind.MATCH_ID, CodeKind.ROOM),
    "resume": (CodeKind.RESUME,),
}


def command_line_of(path: str) -> str:
    """A link is an SSH command with slashes for spaces. A sentence may have left its full stop."""
    return path.rstrip(".,)").replace("/", " ").strip()


def command_of(path: str) -> SshCommand | None:
    """Return None if no link has this form. Nothing is looked up."""
    try:
        command = parse_command(command_line_of(path))
    except BadCommand:
        return None
    if command.replay:
        length = len(normalize_code(command.replay[0]))
        return command if length in (MATCH_ID_LENGTH, MATCH_ID_LENGTH + ROOM_CODE_LENGTH) else None
    if command.name in _CODES:
        code = identify_code(command.arguments[0])
        return command if code and code.kind in _CODES[command.name] else None
    return command if command.name in (*PLAYING, "data") else None


def client_address(request: web.Request, settings: Settings) -> str:
    """Each proxy adds its own caller to X-Forwarded-For. Anything before that, the client wrote."""
    address = plain_address(request.remote or "::")
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    with suppress(ValueError):
        while forwarded and in_networks(address, settings.proxies):
            address = plain_address(forwarded.pop().strip())
    return address


def own_origin(request: web.Request, settings: Settings, own_name: str) -> URL | None:
    """Return the origin of the page that opened a WebSocket, or None if the page is not ours."""
    try:
        origin = URL(request.headers.get("Origin", "")).origin()
        if settings.web_url and str(origin) == str(URL(settings.web_url).origin()):
            return origin
        if str(origin) != str(URL(f"{origin.scheme}://{request.host}")):
            return None
    except ValueError:
        return None
    # Anyone can point a name of their own at this machine, but not with our certificate.
    names = ("localhost", own_name.lower(), settings.public_host.lower())
    known = origin.scheme == "https" or origin.host in names or _is_address(origin.host or "")
    return origin if known else None


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def can_keep_a_secret(origin: URL, address: str) -> bool:
    """Return whether a cookie would travel by TLS, or stay on one machine."""
    local_page = origin.host == "localhost" or in_networks(origin.host or "", LOOPBACK)
    return origin.scheme == "https" or (local_page and in_networks(address, LOOPBACK))
