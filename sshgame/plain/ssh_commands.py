"""The SSH commands that print something and exit. None of them takes a seat."""

import json
from collections.abc import Sequence

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import LineStream, encode_lines
from sshgame.plain.features import notices
from sshgame.plain.registry import SSH_COMMANDS

REFUSED, MISUSED = 1, 2
CHUNK_BYTES = 16_384


async def run_command(
    channel: Channel, session: Session, name: str, arguments: Sequence[str]
) -> int:
    """Return the exit status."""

    async def answer() -> None:
        if name == "data":
            await _send_own_data(channel, session)
        else:
            channel.write(encode_lines(channel, await SSH_COMMANDS[name](session, arguments)))

    try:
        if name == "wait":
            lines = await notices.wait(channel, session)
            channel.write(encode_lines(channel, lines or []))
            return 0 if lines else REFUSED
        await session.work.in_turn(answer)
    except Refusal as refusal:
        channel.write_error(encode_lines(channel, [str(refusal)]))
        return MISUSED if refusal.code is RefusalCode.MALFORMED else REFUSED
    return 0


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
