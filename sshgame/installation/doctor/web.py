"""Checks of the way in for browsers."""

import asyncio
from contextlib import ExitStack
from pathlib import Path

from sshgame.backend.core.connect_command import connect_command_for
from sshgame.config import Settings
from sshgame.gateway.listening import listen
from sshgame.installation.doctor.access import reading
from sshgame.installation.doctor.findings import Finding, Findings, ok, problem, warning
from sshgame.installation.doctor.network import places_held
from sshgame.installation.service import Service
from sshgame.server.launch import ENABLE_WEB_SOCKET, require_web_as_set
from sshgame.web import require_extra, tls_context

ANSWER_SECONDS = 10


def check_web(service: Service, settings: Settings) -> Findings:
    held = places_held(service, "sshgame-web.socket")
    require_web_as_set(settings, held)
    if not settings.web_port:
        return
    require_extra("web")
    with ExitStack() as stack:
        for path in filter(None, (settings.web_certificate, settings.web_key)):
            stack.enter_context(reading(service, Path(path)))
        tls_context(settings)
    link = connect_command_for(settings, None).link(settings)
    if not link.startswith("https:"):
        yield warning(
            f"Links begin with {link}. With no TLS, a browser on another machine is only a guest. "
            "Set web_url to the https:// address of a proxy."
        )
    elif not (settings.web_certificate or settings.proxies):
        yield warning("All browsers will count as the proxy's address. Add that to proxies.")
    if service.unit and not (held or service.unit.has_network):
        yield problem(f"The service has no network to serve browsers on. {ENABLE_WEB_SOCKET}")
    elif service.running and not service.running.get("web_port"):
        yield problem("The running server takes no browsers. Restart it.")
    elif service.running:
        yield asyncio.run(_try_link(link))
    elif not held:
        with service.acting():
            for listener in listen(settings.web_host, settings.web_port, "web_"):
                listener.close()
        yield ok(f"Port {settings.web_port} is free.")


async def _try_link(link: str) -> Finding:
    from sshgame.web.probe import why_unreachable

    if cause := await why_unreachable(link, ANSWER_SECONDS):
        return warning(
            f"No WebSocket opens at {link} from this machine: {cause}. "
            "Check web_url, and that the proxy passes on the Upgrade and Connection headers."
        )
    return ok(f"A browser can play at {link}")
