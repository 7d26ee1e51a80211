"""Commands about the whole server: who is there, what is played, announcing and draining."""

import time
from typing import Any

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext, table, to_the_minute
from sshgame.installation.admin_client import AdminError, follow_events
from sshgame.words import count

DRAIN_POLL_SECONDS = 0.5


def _kind(match: dict[str, Any]) -> str:
    if match["private"]:
        return "private"
    return "rated" if match["rated"] else "casual"


@click.command(cls=AdminCommand)
def who(context: AdminContext) -> None:
    """List who is connected."""
    sessions = context.ask("who")
    several_servers = len({each["server"] for each in sessions}) > 1
    rows = [
        {
            "name": f"{each['name']} (muted)" if each["muted"] else each["name"],
            "front": each["front"],
            "address": each["address"],
            "since (UTC)": to_the_minute(each["since"]),
            "match": ",".join(each["matches"]),
            "key": each["key"],
        }
        | ({"server": each["server"]} if several_servers else {})
        for each in sessions
    ]
    context.report(sessions, table(rows, "Nobody is connected."))


@click.command(cls=AdminCommand)
def matches(context: AdminContext) -> None:
    """List the unfinished matches."""
    found = context.ask("matches")
    rows = [
        {
            "id": each["id"],
            "game": each["game"],
            "clock": each["clock"],
            "kind": _kind(each),
            "since (UTC)": to_the_minute(each["since"]),
            "players": " v ".join(
                name if present else f"{name} (away)"
                for name, present in zip(each["players"], each["present"], strict=True)
            ),
        }
        for each in found
    ]
    context.report(found, table(rows, "No match is being played."))


@click.command(cls=AdminCommand)
@click.argument("text", nargs=-1, required=True)
def say(context: AdminContext, text: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    result = context.ask("say", text=" ".join(text))
    context.report(result, f"Said to {count(result['sessions'], 'session')}.")


@click.command(cls=AdminCommand)
@click.option("--wait", is_flag=True, help="Return only when no live match is left.")
@click.option("--cancel", is_flag=True, help="Let matches begin again. So does a restart.")
@click.option("--all", "everywhere", is_flag=True, help="Every server that shares the database.")
def drain(context: AdminContext, wait: bool, cancel: bool, everywhere: bool) -> None:
    """Let live matches finish, and begin no more."""
    result = context.ask("drain", draining=not cancel, everywhere=everywhere)
    shown = None
    while wait and not cancel and result["live_matches"]:
        left = count(result["live_matches"], "live match", "live matches")
        if left != shown:
            click.echo(f"Waiting for {left}.", err=True)
            shown = left
        time.sleep(DRAIN_POLL_SECONDS)
        result = context.ask("drain_status", everywhere=everywhere)
        if not result["draining"]:
            raise AdminError("The drain was cancelled, or the server restarted.")
    left = count(result["live_matches"], "live match", "live matches")
    context.report(result, "Matches may begin again." if cancel else f"Draining: {left} left.")


@click.command(cls=AdminCommand)
def reload(context: AdminContext) -> None:
    """Read the settings and the key list again, or say why not."""
    result = context.ask("reload")
    waiting = ", ".join(result["need_restart"])
    context.report(
        result, f"Reloaded. These need a restart: {waiting}." if waiting else "Reloaded."
    )


@click.command(cls=AdminCommand)
def events(context: AdminContext) -> None:
    """Follow what happens, as a line of JSON for each event."""
    for line in follow_events(context.state):
        click.echo(line)
