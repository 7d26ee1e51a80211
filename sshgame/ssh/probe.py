"""An SSH client that logs in as a guest and waits for the first screen, for the doctor."""

import asyncio
import re

import asyncssh

from sshgame.text import sanitize

PATIENCE_SECONDS = 30
FULL_SCREEN_ON, FULL_SCREEN_OFF = "\x1b[?1049h", "\x1b[?1049l"
LEAST_WORDS = 15
"""Any lobby has more, and a screen that has only been cleared has none."""

_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")


class NoScreen(Exception):
    """Its text says what happened instead."""


async def see_first_screen(host: str, port: int, fingerprint: str) -> None:
    """Raises NoScreen."""
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            asyncssh.connect(
                host, port, username="guest", config=None, client_keys=None, known_hosts=None
            ) as connection,
        ):
            key = connection.get_server_host_key()
            if key is None or key.get_fingerprint() != fingerprint:
                raise NoScreen("another server answers there")
            await _read_screen(connection)
    except TimeoutError:
        raise NoScreen(f"nothing was drawn in {PATIENCE_SECONDS} seconds") from None
    except (OSError, asyncssh.Error) as error:
        raise NoScreen(sanitize(str(error))) from None


async def _read_screen(connection: asyncssh.SSHClientConnection) -> None:
    process = await connection.create_process(
        term_type="xterm-256color", term_size=(100, 30), errors="replace", stderr=asyncssh.STDOUT
    )
    output = ""
    while more := await process.stdout.read(65_536):
        output += more
        screen = _ESCAPE.sub(" ", output.partition(FULL_SCREEN_ON)[2])
        if FULL_SCREEN_OFF not in output and len(re.findall(r"\w{3,}", screen)) >= LEAST_WORDS:
            return
    last_words = sanitize(" ".join(_ESCAPE.sub("", output.rpartition(FULL_SCREEN_OFF)[2]).split()))
    raise NoScreen(f"the server hung up, saying: {last_words[:200] or 'nothing'}")
