"""All that a running server offers its operator."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from sshgame.admin.control import admin_socket
from sshgame.admin.monitor import monitoring
from sshgame.admin.systemd import notifying
from sshgame.config import StateFolder
from sshgame.play import Hall, Refusal


@asynccontextmanager
async def operating(
    hall: Hall, state: StateFolder, metrics_socket: socket.socket | None = None
) -> AsyncIterator[None]:
    """Enter once SSH accepts connections. Raises SettingsError."""
    hall.site = f"{socket.gethostname()}:{state.root.resolve()}"
    # The beat stores the site. If this one fails, a later one does.
    with suppress(Refusal):
        await hall.upkeep.beat()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(admin_socket(hall, state))
        if metrics_socket or hall.settings.metrics_port:
            await stack.enter_async_context(monitoring(hall, metrics_socket))
        await stack.enter_async_context(notifying())
        yield
