"""All that a running server offers its operator."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from sshgame.admin.control.events import event_socket
from sshgame.admin.control.server import Commands, admin_socket
from sshgame.admin.monitoring.http import serve_monitoring
from sshgame.admin.systemd import notify_systemd
from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal
from sshgame.config import StateFolder


@asynccontextmanager
async def admin_services(
    backend: Backend,
    state: StateFolder,
    metrics_socket: socket.socket | None = None,
    commands: Commands | None = None,
) -> AsyncIterator[None]:
    """Enter once SSH accepts connections. Raises SettingsError.

    `commands` are answered on the admin socket, beside the backend's own.
    """
    backend.site = f"{socket.gethostname()}:{state.root.resolve()}"
    # The heartbeat stores the site. If this one fails, a later one does.
    with suppress(Refusal):
        await backend.beat()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(event_socket(state))
        await stack.enter_async_context(admin_socket(backend, state, commands))
        if metrics_socket or backend.settings.metrics_port:
            await stack.enter_async_context(serve_monitoring(backend, metrics_socket))
        await stack.enter_async_context(notify_systemd())
        yield
