"""The lobby's talk."""

from collections.abc import Sequence
from functools import partial

from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import Talk, TalkListener
from sshgame.durations import MINUTE, duration
from sshgame.plain.client import PlainClient
from sshgame.plain.features.people import PEOPLE
from sshgame.plain.registry import ARRIVED
from sshgame.plain.text.words import quotation

LINES_AT_ARRIVAL = 3
LINES_READ = 20


def _listener(session: Session) -> TalkListener:
    return TalkListener(session.use(Talk))


@ARRIVED.subscribe
async def _begin_to_listen(client: PlainClient, in_lobby: bool) -> None:
    listener = client.kept(_listener)
    try:
        await (_read_out(client, LINES_AT_ARRIVAL) if in_lobby else client.session.use(Talk).read())
    finally:
        listener.start(partial(_hear, client))
        client.on_close.callback(listener.stop)


def _hear(client: PlainClient, lines: list[TalkLine]) -> None:
    if not (client.absorbed or client.stream.channel.congested):
        _quote(client, lines)


@PEOPLE.command("talk [TEXT]", "say it in the lobby, with @NAME to call someone; alone, it reads")
async def talk(client: PlainClient, text: str) -> None:
    if text:
        await client.session.use(Talk).say(text)
        if client.current:
            client.say("Said in the lobby.")
        client.kept(_listener).catch_up()
        return
    if not await _read_out(client, LINES_READ):
        client.say("Nothing has been said lately.")
    await client.session.notices.mark_seen(client.session.notices.mentions)
    client.say(client.session.use(Talk).objection or "To say something, type talk and your words.")


async def _read_out(client: PlainClient, most: int) -> bool:
    """Return whether there was anything."""
    lines = (await client.session.use(Talk).read())[-most:]
    client.kept(_listener).skip()
    _quote(client, lines)
    return bool(lines)


def _quote(client: PlainClient, lines: Sequence[TalkLine]) -> None:
    """Every row says that it is the lobby's, so that nobody's words can pass for the game's."""
    now = client.session.use(Talk).feed.now
    for line in lines:
        source = f"{line.speaker} in the lobby" if line.is_chat else "Lobby news"
        client.stream.write(quotation(f"{source}{_ago(now - line.at)}", line.text))


def _ago(seconds: float) -> str:
    return f", {duration(int(seconds), units=1)} ago" if seconds >= MINUTE else ""
