"""Blocking and reporting other players."""

from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.moderation.reports import REPORT_NOTICE, REPORT_SENT, Reports
from sshgame.backend.people.lookup import Reading
from sshgame.backend.people.people import People
from sshgame.plain.client import PlainClient
from sshgame.plain.features.match import CHAT

_USAGE = "Write report NAME REASON. In a match, report REASON means your opponent."


@CHAT.command("block [NAME]", "never hear or meet this opponent, or that player, again")
async def block(client: PlainClient, rest: str) -> None:
    if rest:
        name = await client.session.use(People).block(client.name_meant(rest))
        client.say(f"{name} is blocked. Type unblock to undo it.")
        return
    await client.handle.block()
    client.say("Your opponent is blocked. Type unblock to undo it.")


@CHAT.command("report [NAME] REASON", "tell the operator about your opponent, or a name")
async def report(client: PlainClient, rest: str) -> None:
    reports = client.session.use(Reports)
    opponent = client.handle.view.opponent if client.current else None
    try:
        found = await client.names_beginning(rest)
    except Refusal as refusal:
        # In a match the reason may come first, and begin with a quotation.
        if not opponent or refusal.code is not RefusalCode.NOT_FOUND:
            raise
        found = []
    if opponent and all(each.name != opponent.name for each in found):
        found.append(Reading(opponent.name, rest))
    if not found:
        raise Refusal(RefusalCode.NOT_FOUND, f"That begins with nobody's name. {_USAGE}")
    (name, reason), *others = found
    doubt = "".join(f'To report {each.name}, write report "{each.name}". ' for each in others)
    if opponent and name == opponent.name:
        send = partial(reports.report_opponent, client.handle.id, reason)
    else:
        send = partial(reports.report_player, name, reason)
    if not reason:
        raise Refusal(RefusalCode.MALFORMED, _USAGE)

    async def send_report() -> None:
        await send()
        client.say(REPORT_SENT)

    client.confirm(f"{REPORT_NOTICE} {doubt}Report {name}?", send_report)


@CHAT.command("unblock [NAME]", "list the players whom you block, or unblock one", "blocked")
async def unblock(client: PlainClient, rest: str) -> None:
    people = client.session.use(People)
    if rest:
        client.say(f"{await people.unblock_by_name(rest)} is no longer blocked.")
        return
    names = (await people.blocked()).values()
    lines = [f"To unblock them, type: unblock {name}" for name in names]
    client.say(*lines or ["You block nobody."])
