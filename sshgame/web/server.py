"""Takes a browser from its WebSocket's handshake to a command."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import cast

from aiohttp import WSCloseCode, web
from yarl import URL

from sshgame.backend.accounts.browsers import SECRET_PATTERN, browser_key, new_secret
from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.codes import RESUME_CODE_LENGTH, normalize_code
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.backend.core.errors import Refusal
from sshgame.channel import Terminal, clamp_size
from sshgame.durations import DAY
from sshgame.gateway.commands import PLAYING
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import (
    ConnectionRejected,
    ConnectionSlot,
    log_refusal,
    spare_descriptors,
)
from sshgame.gateway.visit import Identity
from sshgame.web import private, tls_context
from sshgame.web.channel import (
    CLOSING_SECONDS,
    CONGESTED_BYTES,
    LARGEST_MESSAGE,
    MALFORMED,
    Hello,
    WebChannel,
)
from sshgame.web.http import Connection, serve_http
from sshgame.web.pages import Pages
from sshgame.web.requests import (
    can_keep_a_secret,
    client_address,
    command_line_of,
    command_of,
    own_origin,
)

COOKIE_SECONDS = 400 * DAY
"""The longest that browsers allow. Each visit starts it again."""


@asynccontextmanager
async def serve_browsers(
    gateway: Gateway, listeners: list[socket.socket], *, only_sshd: bool
) -> AsyncIterator[None]:
    """Take new browsers while the block lasts. The gateway ends their sessions.

    `only_sshd` means that ssh has to come by the relay. Raises SettingsError.
    """
    settings = gateway.backend.settings
    app = web.Application()
    app.router.add_get("/socket", _WebSockets(gateway, only_sshd).handle)
    Pages(gateway.backend).add_to(app)
    most = min(settings.limits.pending_logins, spare_descriptors() // 8)
    async with serve_http(
        app, listeners, most, settings.limits.login_seconds, tls_context(settings)
    ):
        yield


class _WebSockets:
    def __init__(self, gateway: Gateway, only_sshd: bool) -> None:
        self._gateway = gateway
        self._sshd_account = gateway.backend.settings.relay_user if only_sshd else ""

    async def handle(self, request: web.Request) -> web.StreamResponse:
        gateway, settings = self._gateway, self._gateway.backend.settings
        address = client_address(request, settings)
        origin = own_origin(request, settings, gateway.own_name)
        if origin is None or request.transport is None:
            log_refusal(address, "web_origin")
            raise web.HTTPForbidden(text="This page is not at the server's web_url.")
        transport = request.transport
        websocket = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            autoping=False,
            heartbeat=settings.limits.keepalive_seconds,
            compress=False,
            max_msg_size=LARGEST_MESSAGE,
            writer_limit=CONGESTED_BYTES,
        )
        key = _identify(request, websocket, origin) if can_keep_a_secret(origin, address) else None
        with suppress(ConnectionError):
            await websocket.prepare(request)
            try:
                slot = gateway.limiter.admit(address)
            except ConnectionRejected as refusal:
                await websocket.send_json(["wait", str(refusal)])
                await websocket.close(code=WSCloseCode.TRY_AGAIN_LATER)
                return websocket
            cast(Connection, transport.get_protocol()).released.set()
            greeted = partial(self._greeted, slot, key, origin)
            await WebChannel(websocket, gateway.limiter, slot, greeted).run()
        # Its last words may still be on their way, to a client that may never read them.
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, transport.abort)
        return websocket

    def _greeted(
        self,
        slot: ConnectionSlot,
        key: PublicKey | None,
        origin: URL,
        channel: WebChannel,
        hello: Hello,
    ) -> None:
        command = command_of(hello.path)
        code = hello.bookmark.resume_code if hello.bookmark else None
        if command is None or (code and len(normalize_code(code)) != RESUME_CODE_LENGTH):
            channel.end(MALFORMED, WSCloseCode.UNSUPPORTED_DATA)
            return
        if command.name in PLAYING and not command.plain:
            channel.terminal = Terminal("xterm-256color", "truecolor", size=clamp_size(*hello.size))
        port = self._gateway.backend.settings.port
        reached = ConnectCommand(
            origin.host or "", port, self._sshd_account, web_origin=str(origin)
        )
        identity = Identity(
            slot, key, "play", reached, bookmark=hello.bookmark, time_zone=hello.time_zone
        )
        self._gateway.spawn(self._start(identity, channel, hello))

    async def _start(self, identity: Identity, channel: WebChannel, hello: Hello) -> None:
        if self._gateway.policy.guests or await self._passes_privacy(identity, channel, hello):
            self._gateway.start_command(identity, channel, command_line_of(hello.path))

    async def _passes_privacy(self, identity: Identity, channel: WebChannel, hello: Hello) -> bool:
        """If it does not, the channel is closed."""
        gateway, key, address = self._gateway, identity.key, identity.slot.address
        if key is None:
            channel.end(private.NEEDS_TLS)
            return False
        words = private.NEEDS_CODE
        try:
            if await private.is_admitted(gateway, key):
                return True
            if hello.link_code:
                await private.link_browser(gateway, key, hello.link_code, address)
                return True
        except Refusal as refusal:
            words = str(refusal)
        channel.send("private")
        channel.end(words)
        return False


def _identify(request: web.Request, response: web.StreamResponse, origin: URL) -> PublicKey:
    """Return the browser's key, and set its cookie. A browser that has none is given one."""
    secure = origin.scheme == "https"
    # With this prefix, no other host of the same domain can plant a cookie.
    name = "__Host-sshgame" if secure else "sshgame"
    secret = request.cookies.get(name, "")
    if not re.fullmatch(SECRET_PATTERN, secret):
        secret = new_secret()
    response.set_cookie(
        name, secret, max_age=int(COOKIE_SECONDS), secure=secure, httponly=True, samesite="Strict"
    )
    return browser_key(secret)
