"""The SSH command `data`: one JSON object, sent no faster than the client reads it."""

import json

from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import LineStream, encode_lines

CHUNK_BYTES = 16_384


async def send_own_data(channel: Channel, session: Session) -> None:
    """Each key and each match has a line. Raises Refusal, and the object is then left unclosed."""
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
