"""All that a running server offers its operator."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from sshgame.admin.control import admin_socket
from sshgame.admin.monitor import monitoring
from sshgame.admin.systemd import notifying
from sshgame.backend import Backend, Refusal
from sshgame.config import StateFolder


@asynccontextmanager
async def operating(
    backend: Backend, state: StateFolder, metrics_socket: socket.socket | None = None
) -> AsyncIterator[None]:
    """Enter once SSH accepts connections. Raises SettingsError."""
    backend.site = f"{socket.gethostname()}:{state.root.resolve()}"
    # The beat stores the site. If this one fails, a later one does.
    with suppress(Refusal):
        await backend.beat()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(admin_socket(backend, state))
        if metrics_socket or backend.settings.metrics_port:
            await stack.enter_async_context(monitoring(backend, metrics_socket))
        await stack.enter_async_context(notifying())
        yield
