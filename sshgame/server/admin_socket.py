"""The server's end of the admin socket: one line of JSON in, one out."""

import asyncio
import inspect
import json
import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from sshgame.config import SettingsError, StateFolder
from sshgame.server.background import in_background
from sshgame.server.sockets import listen_privately, send_answer, socket_errors, try_lock

log = logging.getLogger(__name__)

LONGEST_REQUEST = 65_536
REQUEST_SECONDS = 10
TAKEOVER_SECONDS = 1.0

_QUERIES = (
    "who",
    "matches",
    "bans",
    "mutes",
    "player",
    "reports",
    "drain_status",
    "players",
    "competitions",
    "competition",
)
_LOGGED_COMMANDS = (
    "say",
    "kick",
    "ban",
    "unban",
    "rename",
    "mute",
    "forget",
    "drain",
    "close_reports",
    "chat",
    "recover",
    "revoke",
    "release_name",
    "start_competition",
    "cancel_competition",
    "finish_competition",
    "extend_competition",
    "remove_entrant",
)

Commands = Mapping[str, Callable[..., Awaitable[object]]]


@asynccontextmanager
async def admin_socket(
    backend: Backend, state: StateFolder, commands: Commands | None = None
) -> AsyncIterator[None]:
    """Answer on the admin socket for as long as the block lasts. Raises SettingsError.

    Of the workers that share a state folder, one answers and the others stand by.
    """
    async with AsyncExitStack() as stack:

        async def listen() -> None:
            listener = stack.enter_context(listen_privately(state.admin_socket))
            server = await asyncio.start_unix_server(
                AdminHandler(backend, commands or {}).serve, sock=listener, limit=LONGEST_REQUEST
            )
            stack.callback(server.close)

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
        operator = Operator(backend)
        self._commands: dict[str, Callable[..., Awaitable[object]]] = {
            name: getattr(operator, name) for name in (*_QUERIES, *_LOGGED_COMMANDS)
        }
        self._commands.update(commands)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            answer = await self._answer(reader)
            await send_answer(writer, json.dumps(answer).encode() + b"\n")

    async def _answer(self, reader: asyncio.StreamReader) -> dict[str, object]:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                arguments = dict(json.loads(await reader.readline()))
            name = arguments.pop("command")
            command = self._commands[name]
            inspect.signature(command).bind(**arguments)
        except (ValueError, TypeError, KeyError, RecursionError, TimeoutError):
            return {"error": "The server did not understand. Is it from another release?"}
        try:
            result = await command(**arguments)
        except (Refusal, SettingsError) as refusal:
            return {"error": str(refusal)}
        except Exception:
            log.exception("admin_failed")
            return {"error": "That failed inside the server. Its log has the cause."}
        if name in _LOGGED_COMMANDS:
            # Of someone who is to be forgotten, the log keeps nothing either.
            details = {} if name == "forget" else arguments
            log.info("admin", extra={"fields": {"command": name, **details}})
        return {"result": result}
