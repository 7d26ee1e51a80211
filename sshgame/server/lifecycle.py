"""One server process, from opening the store to closing it."""

import asyncio
import logging
import os
import resource
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from sshgame import __version__, tui
from sshgame.ai import Pool
from sshgame.backend.backend import Backend
from sshgame.backend.core.errors import Refusal
from sshgame.config import SettingsError, StateFolder
from sshgame.config.loading import settings_file
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import spare_descriptors
from sshgame.server.admin_socket import Commands, admin_socket
from sshgame.server.background import in_background, repeating
from sshgame.server.events import event_socket
from sshgame.server.launch import Launch
from sshgame.server.reloading import Reloader
from sshgame.server.sockets import has_network
from sshgame.server.systemd import notify_systemd
from sshgame.server.tuning import collect_garbage_periodically, tune_interpreter
from sshgame.ssh.server import SshServer
from sshgame.store import CannotOpen, DatabaseUnavailable, open_store
from sshgame.store.opening import claim_host_key
from sshgame.unix.local import accept_local_users
from sshgame.unix.relayed import accept_relay
from sshgame.web import require_extra

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 10


async def run_server(launch: Launch, on_ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM. Raises SettingsError if it cannot start."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(stop, stopping.set)
    async with AsyncExitStack() as stack:
        backend = await _open_backend(launch, stack)
        gateway = Gateway(backend, launch.policy, launch.own_name)
        stack.push_async_callback(gateway.close)
        reloader = Reloader(launch, backend, gateway)
        loop.add_signal_handler(signal.SIGHUP, reloader.request)
        tui.prepare()
        ssh = SshServer(gateway, launch.host_key)
        for listener in launch.sockets.ssh:
            ssh.listen(listener)
        if launch.sockets.relay and launch.relay_uid is not None:
            accept_relay(gateway, launch.sockets.relay, launch.relay_uid)
        if launch.sockets.local:
            accept_local_users(gateway, launch.sockets.local, only_sshd=not launch.sockets.ssh)
        if launch.sockets.web:
            await _serve_browsers(launch, gateway, stack)
        state = launch.options.state
        commands: Commands = {
            "reload": reloader.reload,
            "check_reload": reloader.check,
            "about": partial(_about, launch, backend),
        }
        await stack.enter_async_context(
            admin_services(backend, state, launch.sockets.metrics, commands)
        )
        tune_interpreter()
        await stack.enter_async_context(
            in_background(collect_garbage_periodically(lambda: gateway.limiter.running_commands))
        )
        log.info(
            "started", extra={"fields": {"version": __version__, "port": backend.settings.port}}
        )
        if gateway.limiter.capacity < backend.settings.limits.connections:
            fields = {"room_for": gateway.limiter.capacity, "descriptors": spare_descriptors()}
            log.warning("few_descriptors", extra={"fields": fields})
        on_ready()
        await stopping.wait()
        log.info("stopping", extra={"fields": {"players": gateway.limiter.running_commands}})
    log.info("stopped")


async def _serve_browsers(launch: Launch, gateway: Gateway, stack: AsyncExitStack) -> None:
    from sshgame.web.private import keep_checking
    from sshgame.web.server import serve_browsers

    sockets = launch.sockets
    await stack.enter_async_context(serve_browsers(gateway, sockets.web, only_sshd=not sockets.ssh))
    await stack.enter_async_context(in_background(keep_checking(gateway)))


async def _about(launch: Launch, backend: Backend) -> dict[str, object]:
    """What the doctor and a backup need to know of the running server."""
    config = settings_file(launch.options.config)
    return {
        "version": __version__,
        "config": config and str(config.absolute()),
        "database": backend.settings.database,
        "port": backend.settings.port,
        "web_port": backend.settings.web_port,
        "door_for_guests": launch.door_for_guests(backend.settings),
        "descriptors": resource.getrlimit(resource.RLIMIT_NOFILE)[0],
        "postgres_variables": {n: text for n, text in os.environ.items() if n.startswith("PG")},
    }


async def _open_backend(launch: Launch, stack: AsyncExitStack) -> Backend:
    settings = launch.settings
    try:
        # A migration takes as long as the database is large, and must not be taken for a hang.
        with repeating(launch.still_starting, PROGRESS_SECONDS):
            store = await open_store(settings.database, launch.options.state.database)
        stack.push_async_callback(store.close)
        await claim_host_key(store, launch.host_key.get_fingerprint())
    except CannotOpen as error:
        raise SettingsError(str(error)) from None
    except DatabaseUnavailable as error:
        raise _cannot_write(error) from None
    pool = Pool(settings.computer_cores)
    stack.push_async_callback(pool.close)
    backend = Backend(store, pool, settings)
    try:
        await backend.start()
    except Refusal as refusal:
        raise _cannot_write(refusal.__cause__) from None
    stack.push_async_callback(backend.close)
    return backend


def _cannot_write(cause: BaseException | None) -> SettingsError:
    return SettingsError(f"Cannot write to the database: {cause}. Check that its disk has room.")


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
    backend.context.heartbeat.site = f"{socket.gethostname()}:{state.root.resolve()}"
    # The heartbeat stores the site. If this one fails, a later one does.
    with suppress(Refusal):
        await backend.beat()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(event_socket(state))
        await stack.enter_async_context(admin_socket(backend, state, commands))
        if metrics_socket or (backend.settings.metrics_port and has_network()):
            require_extra("metrics")
            from sshgame.server.metrics import serve_metrics

            await stack.enter_async_context(serve_metrics(backend, state, metrics_socket))
        elif backend.settings.metrics_port:
            cure = "There is no network. Enable sshgame-metrics.socket, which reaches worker 0."
            log.warning("metrics_not_served", extra={"fields": {"cause": cure}})
        await stack.enter_async_context(notify_systemd())
        yield
