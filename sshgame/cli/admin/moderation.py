"""Commands about one player or address."""

import re
import shlex
import sys
from typing import Any

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext, table, to_the_minute
from sshgame.durations import read_duration
from sshgame.installation.admin_client import AdminError
from sshgame.words import count

# A name may be several words.
_target = click.argument("target", nargs=-1, required=True, metavar="TARGET")
player_argument = click.argument("player", nargs=-1, required=True, metavar="PLAYER")
_for = click.option(
    "--for", "seconds", type=read_duration, metavar="TIME", help="Such as 30m, 12h or 7d."
)
_reason = click.option("--reason", default="", metavar="TEXT", help="Shown to the player.")


def _until(result: dict[str, Any]) -> str:
    return f"until {to_the_minute(result['until'])} UTC" if result["until"] else "for good"


@click.command(cls=AdminCommand)
@_target
@_reason
def kick(context: AdminContext, target: tuple[str, ...], reason: str) -> None:
    """Disconnect someone. They may come back."""
    result = context.ask("kick", target=" ".join(target), reason=reason)
    context.report(
        result, f"Disconnected {result['target']}: {count(result['sessions'], 'session')}."
    )


@click.command(cls=AdminCommand)
@_target
@_for
@_reason
def ban(context: AdminContext, target: tuple[str, ...], seconds: float | None, reason: str) -> None:
    """Disconnect someone and keep them out."""
    result = context.ask("ban", target=" ".join(target), seconds=seconds, reason=reason)
    what = f"{result['kind']} {result['target']}"
    said = f"Banned the {what} {_until(result)}, and ended {count(result['sessions'], 'session')}."
    if re.fullmatch("Guest [0-9]+", result["target"]):
        said += " A guest can come back as another, unless you ban their address too."
    context.report(result, said)


@click.command(cls=AdminCommand)
@_target
def unban(context: AdminContext, target: tuple[str, ...]) -> None:
    """Lift a ban."""
    result = context.ask("unban", target=" ".join(target))
    context.report(result, f"Lifted the ban on the {result['kind']} {result['target']}.")


def ban_rows(found: list[dict[str, Any]]) -> list[dict[str, object]]:
    return [
        {
            "kind": each["kind"],
            "target": each["target"],
            "until (UTC)": to_the_minute(each["until"]) if each["until"] else None,
            "reason": each["reason"],
        }
        for each in found
    ]


@click.command(cls=AdminCommand)
def bans(context: AdminContext) -> None:
    """List the bans in force."""
    found = context.ask("bans")
    context.report(found, table(ban_rows(found), "Nobody is banned."))


@click.command(cls=AdminCommand)
def mutes(context: AdminContext) -> None:
    """List the players who may not chat."""
    found = context.ask("mutes")
    rows = [
        {
            "name": each["name"],
            "id": each["id"],
            "last login (UTC)": each["seen"] and to_the_minute(each["seen"]),
            "until (UTC)": each["until"] and to_the_minute(each["until"]),
        }
        for each in found
    ]
    context.report(found, table(rows, "Nobody is muted."))


@click.command(cls=AdminCommand)
@click.argument("player")
@click.argument("name", required=False)
@click.option("--release", is_flag=True, help="Let the player choose their name again.")
def rename(context: AdminContext, player: str, name: str | None, release: bool) -> None:
    """Change an account's name, which then stays until you release it."""
    if release == (name is not None):
        raise click.UsageError("Give either a NAME or --release. Quote a name that has spaces.")
    if release:
        result = context.ask("release_name", player=player)
        context.report(result, f"{result['name']} may choose their name again.")
    else:
        result = context.ask("rename", player=player, name=name)
        undo = f"sshgame admin rename {shlex.quote(result['name'])} --release"
        context.report(
            result, f"{result['was']} is now {result['name']}. To let them change it: {undo}"
        )


@click.command(cls=AdminCommand)
@player_argument
@_for
def mute(context: AdminContext, player: tuple[str, ...], seconds: float | None) -> None:
    """Take chat away from a player, and hide what they have typed."""
    result = context.ask("mute", player=" ".join(player), muted=True, seconds=seconds)
    until = f" {_until(result)}" if result["until"] else ""
    context.report(result, f"{result['name']} can no longer chat{until}.")


@click.command(cls=AdminCommand)
@player_argument
def unmute(context: AdminContext, player: tuple[str, ...]) -> None:
    """Give chat back."""
    result = context.ask("mute", player=" ".join(player), muted=False)
    context.report(result, f"{result['name']} can chat again.")


@click.command(cls=AdminCommand)
@player_argument
@click.option("--yes", is_flag=True, help="Do not ask first. Needed where there is no terminal.")
def forget(context: AdminContext, player: tuple[str, ...], yes: bool) -> None:
    """Erase a player, with the reports of them and any ban on their account."""
    name = " ".join(player)
    if not (yes or sys.stdin.isatty()):
        raise AdminError("Erasing cannot be undone, and there is no terminal to ask at. Add --yes.")
    if not yes:
        lost = "That lifts a ban on the account, removes the reports of it, and cannot be undone."
        click.confirm(f"Erase {name}? {lost}", abort=True, err=True)
    result = context.ask("forget", player=name)
    context.report(result, f"{result['name']} is erased.")
