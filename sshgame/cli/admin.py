"""`sshgame admin`: the operator's commands."""

import sys
import time
from pathlib import Path

import click

from sshgame.admin.client import AdminError
from sshgame.cli.admin_options import Console, at_console, counted, duration, shared_options, table
from sshgame.config import load_settings

DRAIN_POLL_SECONDS = 0.5

# A name may be several words.
_target = click.argument("target", nargs=-1, required=True, metavar="TARGET")
_player = click.argument("player", nargs=-1, required=True, metavar="PLAYER")
_reason = click.option("--reason", default="", metavar="TEXT", help="Shown to the player.")
_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_database = click.option("--database", metavar="URL", help="The PostgreSQL database, if any.")


@click.group()
@shared_options
def admin(state_dir: Path | None, as_json: bool) -> None:
    """Look after a running server.

    A PLAYER is a name, an id or a key's fingerprint. A TARGET is a name, an id, a fingerprint
    (SHA256:...), an address or a network (192.0.2.0/24).
    """


def _minute(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def _sessions(result: dict[str, int]) -> str:
    return counted(result["sessions"], "session", "sessions")


@admin.command()
@at_console
def who(console: Console) -> None:
    """List who is connected."""
    sessions = console.ask("who")
    several_servers = len({each["server"] for each in sessions}) > 1
    rows = [
        {
            "name": each["name"] + " (muted)" * each["muted"],
            "front": each["front"],
            "address": each["address"],
            "since (UTC)": _minute(each["since"]),
            "match": ",".join(each["matches"]),
            "key": each["key"],
        }
        | ({"server": each["server"]} if several_servers else {})
        for each in sessions
    ]
    console.report(sessions, table(rows, "Nobody is connected."))


@admin.command()
@at_console
def matches(console: Console) -> None:
    """List the unfinished matches."""
    found = console.ask("matches")
    rows = [
        {
            "id": each["id"],
            "game": each["game"],
            "clock": each["clock"],
            "kind": "private" if each["private"] else "rated" if each["rated"] else "casual",
            "since (UTC)": _minute(each["since"]),
            "players": " v ".join(
                name if present else f"{name} (away)"
                for name, present in zip(each["players"], each["present"], strict=True)
            ),
        }
        for each in found
    ]
    console.report(found, table(rows, "No match is being played."))


@admin.command()
@click.argument("text", nargs=-1, required=True)
@at_console
def say(console: Console, text: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    result = console.ask("say", text=" ".join(text))
    console.report(result, f"Said to {_sessions(result)}.")


@admin.command()
@_target
@_reason
@at_console
def kick(console: Console, target: tuple[str, ...], reason: str) -> None:
    """Disconnect someone. They may come back."""
    result = console.ask("kick", target=" ".join(target), reason=reason)
    console.report(result, f"Disconnected {result['target']}: {_sessions(result)}.")


@admin.command()
@_target
@click.option("--for", "seconds", type=duration, metavar="TIME", help="Such as 30m, 12h or 7d.")
@_reason
@at_console
def ban(console: Console, target: tuple[str, ...], seconds: float | None, reason: str) -> None:
    """Disconnect someone and keep them out."""
    result = console.ask("ban", target=" ".join(target), seconds=seconds, reason=reason)
    until = f"until {_minute(result['until'])} UTC" if result["until"] else "for good"
    what = f"{result['kind']} {result['target']}"
    console.report(result, f"Banned the {what} {until}, and ended {_sessions(result)}.")


@admin.command()
@_target
@at_console
def unban(console: Console, target: tuple[str, ...]) -> None:
    """Lift a ban."""
    result = console.ask("unban", target=" ".join(target))
    console.report(result, f"Lifted the ban on the {result['kind']} {result['target']}.")


@admin.command()
@at_console
def bans(console: Console) -> None:
    """List the bans in force."""
    found = console.ask("bans")
    rows = [
        {
            "kind": each["kind"],
            "target": each["target"],
            "until (UTC)": each["until"] and _minute(each["until"]),
            "reason": each["reason"],
        }
        for each in found
    ]
    console.report(found, table(rows, "Nobody is banned."))


@admin.command()
@click.argument("player")
@click.argument("name")
@at_console
def rename(console: Console, player: str, name: str) -> None:
    """Change an account's name."""
    result = console.ask("rename", player=player, name=name)
    console.report(result, f"{result['was']} is now {result['name']}.")


@admin.command()
@_player
@at_console
def mute(console: Console, player: tuple[str, ...]) -> None:
    """Take chat away from a player."""
    result = console.ask("mute", player=" ".join(player), muted=True)
    console.report(result, f"{result['name']} can no longer chat.")


@admin.command()
@_player
@at_console
def unmute(console: Console, player: tuple[str, ...]) -> None:
    """Give chat back."""
    result = console.ask("mute", player=" ".join(player), muted=False)
    console.report(result, f"{result['name']} can chat again.")


@admin.command()
@_player
@click.option("--yes", is_flag=True, help="Do not ask first. Only a terminal is ever asked.")
@at_console
def forget(console: Console, player: tuple[str, ...], yes: bool) -> None:
    """Erase a player, resigning their matches."""
    name = " ".join(player)
    if sys.stdin.isatty() and not (yes or console.as_json):
        click.confirm(f"Erase {name}? This cannot be undone.", abort=True, err=True)
    result = console.ask("forget", player=name)
    console.report(result, f"{result['name']} is erased.")


@admin.command()
@click.option("--wait", is_flag=True, help="Return only when no live match is left.")
@click.option("--cancel", is_flag=True, help="Let matches begin again. So does a restart.")
@click.option("--all", "everywhere", is_flag=True, help="Every server that shares the database.")
@at_console
def drain(console: Console, wait: bool, cancel: bool, everywhere: bool) -> None:
    """Let live matches finish, and begin no more."""
    result = console.ask("drain", draining=not cancel, everywhere=everywhere)
    shown = None
    while wait and not cancel and result["live_matches"]:
        if (left := counted(result["live_matches"], "live match", "live matches")) != shown:
            click.echo(f"Waiting for {(shown := left)}.", err=True)
        time.sleep(DRAIN_POLL_SECONDS)
        result = console.ask("drain_status", everywhere=everywhere)
        if not result["draining"]:
            raise AdminError("The drain was cancelled, or the server restarted.")
    left = counted(result["live_matches"], "live match", "live matches")
    console.report(result, "Matches may begin again." if cancel else f"Draining: {left} left.")


@admin.command()
@click.argument("destination", type=Path)
@_config
@_database
@at_console
def backup(console: Console, destination: Path, config: Path | None, database: str | None) -> None:
    """Save the host key and the database, running or not.

    DESTINATION is a new .tar.gz file, or a folder in which to make one.
    """
    from sshgame.admin.backup import back_up

    file = back_up(
        console.state, load_settings(config, {"database": database}).database, destination
    )
    result = {"file": str(file.absolute()), "bytes": file.stat().st_size}
    console.report(result, f"Saved {file}. It holds the host key, so keep it private.")


@admin.command()
@click.argument("file", type=Path)
@_config
@_database
@at_console
def restore(console: Console, file: Path, config: Path | None, database: str | None) -> None:
    """Put a backup in place, with the server stopped."""
    from sshgame.admin import backup

    aside = backup.restore(
        console.state, load_settings(config, {"database": database}).database, file
    )
    result = {"state_dir": str(console.state.root), "replaced": aside and str(aside)}
    kept = f" What it replaced is in {aside}." if aside else ""
    console.report(result, f"Restored into {console.state.root}.{kept}")
