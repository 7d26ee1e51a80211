"""The SSH commands that print something and exit. None of them takes a seat."""

from collections.abc import Sequence

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.export import format_export
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import encode_lines
from sshgame.plain import notices
from sshgame.plain.own_data import send_own_data
from sshgame.plain.puzzle.printed import printed_puzzle
from sshgame.plain.text import listings
from sshgame.plain.text.people import doing
from sshgame.plain.text.standings import standings_command

REFUSED, MISUSED = 1, 2


async def run_command(
    channel: Channel, session: Session, name: str, arguments: Sequence[str]
) -> int:
    """Return the exit status."""

    async def answer() -> None:
        if name == "data":
            await send_own_data(channel, session)
        else:
            channel.write(encode_lines(channel, await _output(session, name, arguments)))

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


async def _output(session: Session, name: str, arguments: Sequence[str]) -> list[str]:
    match name, *arguments:
        case ["status"]:
            return await notices.status(session)
        case ["who"]:
            return [doing(person) for person in await session.people.everyone_here()]
        case ["leaderboard", *words]:
            return await listings.leaderboard(session, " ".join(words))
        case ["daily", *day]:
            return await printed_puzzle(session, " ".join(day) or None)
        case ["standings", *_]:
            return await standings_command(session, arguments)
        case ["export", match_id]:
            return format_export(await session.history.replay(match_id)).splitlines()
    raise Refusal(
        RefusalCode.MALFORMED, "Write 'status', 'leaderboard', 'leaderboard GAME' or 'export ID'."
    )
