"""Answering a client that may have gone."""

import asyncio


async def send_answer(writer: asyncio.StreamWriter, answer: bytes) -> None:
    """Does nothing if the connection has been lost already. Raises OSError if it is lost now."""
    # uvloop would raise RuntimeError.
    if not writer.is_closing():
        writer.write(answer)
        await writer.drain()
