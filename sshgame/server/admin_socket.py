"""The server's end of the admin socket: one line of JSON in, one out."""

import asyncio
import inspect
import json
import logging
import os
import stat
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import COMMANDS
from sshgame.backend.operator import Operator
from sshgame.config import SettingsError, StateFolder
from sshgame.gateway.limiter import ConnectionRejected
from sshgame.relay import peer_uid
from sshgame.server.background import in_background
from sshgame.server.sockets import listen_privately, send_answer, socket_errors, try_lock
from sshgame.unix.local import is_member, login_of

log = logging.getLogger(__name__)

LONGEST_REQUEST = 65_536
REQUEST_SECONDS = 10
TAKEOVER_SECONDS = 1.0
REQUESTS_PER_USER = 4
"""At once, on the moderators' socket, which every user of the machine can open."""

Serve = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]
Commands = Mapping[str, Callable[..., Awaitable[object]]]


@asynccontextmanager
async def admin_socket(
    backend: Backend, state: StateFolder, commands: Commands | None = None
) -> AsyncIterator[None]:
    """Answer on the admin socket for as long as the block lasts. Raises SettingsError.

    Of the workers that share a state folder, one answers and the others stand by.
    """
    handler, group = AdminHandler(backend, commands or {}), backend.settings.moderator_group
    async with AsyncExitStack() as stack:

        async def answer_at(path: Path, mode: int, serve: Serve) -> None:
            listener = stack.enter_context(listen_privately(path, mode))
            server = await asyncio.start_unix_server(serve, sock=listener, limit=LONGEST_REQUEST)
            stack.callback(server.close)

        async def listen() -> None:
            await answer_at(state.admin_socket, 0o600, handler.serve)
            if group:
                # Others may pass through the folder, but not list it. What is in it stays closed.
                state.root.chmod(state.root.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
                await answer_at(state.moderator_socket, 0o666, handler.serve_moderator)

        async def stand_by() -> None:
            while not try_lock(lock):
                await asyncio.sleep(TAKEOVER_SECONDS)
            await listen()

        with socket_errors(state):
            lock = os.open(state.data / "admin.lock", os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, lock)
            standing_by = not try_lock(lock)
            if not standing_by:
                await listen()
        if standing_by:
            async with in_background(stand_by()):
                yield
        else:
            yield


class AdminHandler:
    def __init__(self, backend: Backend, commands: Commands) -> None:
        self._backend = backend
        self._commands = {**vars(Operator(backend)), **commands}
        self._asking: list[int] = []

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            await _send(writer, await self._answer(reader, None))

    async def serve_moderator(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        with closing(writer), suppress(OSError):
            uid = peer_uid(writer.get_extra_info("socket"))
            if self._asking.count(uid) < REQUESTS_PER_USER:
                self._asking.append(uid)
                try:
                    await _send(writer, await self._answer(reader, uid))
                finally:
                    self._asking.remove(uid)

    async def _answer(self, reader: asyncio.StreamReader, uid: int | None) -> dict[str, object]:
        """`uid` is that of someone who asks as a moderator."""
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                arguments = dict(json.loads(await reader.readline()))
            name = arguments.pop("command")
            command, declared = self._commands[name], COMMANDS.get(name)
            (declared.arguments if declared else inspect.signature(command)).bind(**arguments)
        except (ValueError, TypeError, KeyError, RecursionError, TimeoutError):
            return {"error": "The server did not understand. Is it from another release?"}
        try:
            by = {} if uid is None else {"by": await self._moderator(uid, name)}
            result = await command(**arguments)
        except (Refusal, SettingsError) as refusal:
            return {"error": str(refusal)}
        except Exception:
            log.exception("admin_failed")
            return {"error": "That failed inside the server. Its log has the cause."}
        if declared and declared.logged:
            # Of someone who is to be forgotten, the log keeps nothing either.
            details = {} if name == "forget" else arguments
            log.info("admin", extra={"fields": {"command": name, **details, **by}})
        return {"result": result}

    async def _moderator(self, uid: int, command: str) -> str:
        """Return their login. Raises Refusal unless they may give this command."""
        group = self._backend.settings.moderator_group
        try:
            login = await login_of(uid, "")
        except ConnectionRejected as error:
            raise Refusal(RefusalCode.FORBIDDEN, str(error)) from None
        if not await is_member(login.name, group):
            raise Refusal(
                RefusalCode.FORBIDDEN, f"Only the operator and the group {group} may do that."
            )
        if not (command in COMMANDS and COMMANDS[command].moderators):
            raise Refusal(
                RefusalCode.FORBIDDEN,
                "A moderator may list, mute, kick, ban, rename and handle reports. "
                "For the rest, run this as the server's user, or with sudo.",
            )
        return login.name


async def _send(writer: asyncio.StreamWriter, answer: dict[str, object]) -> None:
    await send_answer(writer, json.dumps(answer).encode() + b"\n")
