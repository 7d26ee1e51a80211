"""The SSH command `data`: all that is stored about the player."""

import json
from collections.abc import Sequence
from functools import partial

from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import LineStream, encode_lines
from sshgame.plain.registry import ssh_stream_command

CHUNK_BYTES = 16_384


@ssh_stream_command("data [CODE]", "print all that is stored about you, as JSON")
async def _data(channel: Channel, session: Session, _code: Sequence[str]) -> bool:
    """A guest's code has already been used, to log in."""
    await session.work.in_turn(partial(_send_own_data, channel, session))
    return True


async def _send_own_data(channel: Channel, session: Session) -> None:
    """Send one JSON object, no faster than the client reads. Each key and each match has a line.

    Raises Refusal, and the object is then left unclosed.
    """
    stream = LineStream(channel, session.settings, person=False)
    channel.attach(stream)

    async def send(line: str) -> None:
        data = encode_lines(channel, [line])
        async with session.work.cancellable():
            for start in range(0, len(data), CHUNK_BYTES):
                while channel.congested:
                    await stream.wait()
                channel.write(data[start : start + CHUNK_BYTES])

    account = await session.account.data()
    await send("{")
    for key, value in account.items():
        await send(f"  {json.dumps(key)}: {json.dumps(value)},")
    await send('  "matches": [')
    previous = None
    async for match in session.history.data_of_matches():
        if previous:
            await send(f"    {previous},")
        previous = json.dumps(match)
    if previous:
        await send(f"    {previous}")
    await send("  ]")
    await send("}")
