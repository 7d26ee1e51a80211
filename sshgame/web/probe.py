"""The doctor's visit to the web's way in."""

import aiohttp


async def why_unreachable(link: str, seconds: float) -> str | None:
    """Open the page's WebSocket, and leave before it makes a player."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(seconds)) as client,
            client.ws_connect(f"{link}/socket", origin=link),
        ):
            return None
    except (aiohttp.ClientError, TimeoutError) as error:
        return str(error) or "no answer"
