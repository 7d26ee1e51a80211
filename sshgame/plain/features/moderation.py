"""Blocking and reporting other players."""

import re
from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.moderation.reports import REPORT_NOTICE, REPORT_SENT
from sshgame.plain.client import PlainClient
from sshgame.plain.features.match import CHAT
from sshgame.text import sanitize


@CHAT.command("block [NAME]", "never hear or meet this opponent, or that player, again")
async def block(client: PlainClient, rest: str) -> None:
    if rest:
        name = await client.session.people.block(client.name_meant(rest))
        client.say(f"{name} is blocked. Type unblock to undo it.")
        return
    await client.handle.block()
    client.say("Your opponent is blocked. Type unblock to undo it.")


@CHAT.command("report [NAME] REASON", "tell the operator about your opponent, or a name")
async def report(client: PlainClient, rest: str) -> None:
    reports = client.session.reports
    if client.current and (opponent := client.handle.view.opponent):
        name, reason = opponent.name, rest
        send = partial(reports.report_opponent, client.handle.id, reason)
    else:
        # A guest's name has a space in it.
        name, _, reason = re.sub(r"(?i)^guest (?=[0-9])", "Guest-", rest).partition(" ")
        name = client.name_meant(name)
        send = partial(reports.report_player, name, reason)
    if not reason:
        raise Refusal(
            RefusalCode.MALFORMED,
            "Write report REASON in a match, or report NAME REASON in the lobby.",
        )

    async def send_report() -> None:
        await send()
        client.say(REPORT_SENT)

    client.confirm(f"{REPORT_NOTICE} Report {sanitize(name[:40])}?", send_report)


@CHAT.command("unblock [NAME]", "list the players whom you block, or unblock one", "blocked")
async def unblock(client: PlainClient, rest: str) -> None:
    people = client.session.people
    blocked = await people.blocked()
    named = [player for player, name in blocked.items() if name.lower() == rest.lower()]
    for player in named:
        await people.unblock(player)
        client.say(f"{blocked[player]} is no longer blocked.")
    if not named:
        lines = [f"To unblock them, type: unblock {name}" for name in blocked.values()]
        client.say(*lines or ["You block nobody."])
