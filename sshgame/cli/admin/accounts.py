"""Commands that look an account up, and mend its keys."""

from typing import Any

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext, table, to_the_minute
from sshgame.cli.admin.moderation import ban_rows, player_argument
from sshgame.cli.admin.reports import report_rows
from sshgame.words import count


def _summary(found: dict[str, Any]) -> str:
    address = f" from {found['address']}" if found["address"] else ""
    facts = {
        "Name": found["name"] + (" (given by the operator)" if found["name_held"] else ""),
        "Id": found["id"],
        "Since": f"{to_the_minute(found['created'])} UTC",
        "Last login": f"{to_the_minute(found['seen'])} UTC{address}",
        "Connected": ", ".join(each["front"] for each in found["sessions"]) or "no",
        "Muted": "yes" if found["muted"] else "no",
    }
    if found["ratings"]:
        facts["Ratings"] = ", ".join(
            f"{each['game']} {each['rating']:.0f}" for each in found["ratings"]
        )
    if found["recovery_code_until"]:
        facts["Recovery"] = (
            f"a code is good until {to_the_minute(found['recovery_code_until'])} UTC"
        )
    return "\n".join(f"{label:12}{fact}" for label, fact in facts.items())


def _describe(found: dict[str, Any]) -> str:
    keys = [
        {
            "key": each["fingerprint"],
            "kind": each["algorithm"],
            "added (UTC)": to_the_minute(each["added"]),
        }
        for each in found["keys"]
    ]
    matches = [
        {
            "match": each["id"],
            "game": each["game"],
            "ended (UTC)": to_the_minute(each["ended"]) if each["ended"] else "not yet",
            "opponent": each["opponent"],
        }
        for each in found["matches"]
    ]
    parts = [_summary(found), table(keys, "No keys.")]
    if found["bans"]:
        parts.append(f"Banned:\n{table(ban_rows(found['bans']), '')}")
    parts.append(table(matches, "No matches."))
    parts.append(
        table(report_rows(found["reports_against"] + found["reports_made"]), "No reports.")
    )
    return "\n\n".join(parts)


@click.command(cls=AdminCommand)
def players(context: AdminContext) -> None:
    """List every account."""
    found = context.ask("players")
    rows = [
        {
            "name": each["name"],
            "since (UTC)": to_the_minute(each["created"]),
            "last login (UTC)": to_the_minute(each["seen"]),
            "state": ", ".join(word for word in ("connected", "muted", "banned") if each[word]),
            "keys": len(each["keys"]),
            "login": ", ".join(key for key in each["keys"] if not key.startswith("SHA256:")),
        }
        for each in found
    ]
    context.report(found, table(rows, "There is no account yet."))


@click.command(cls=AdminCommand)
@player_argument
def player(context: AdminContext, player: tuple[str, ...]) -> None:
    """Look a player up, connected or not."""
    found = context.ask("player", player=" ".join(player))
    context.report(found, _describe(found))


@click.command(cls=AdminCommand)
@player_argument
def recover(context: AdminContext, player: tuple[str, ...]) -> None:
    """Make a one-time code that adds a key to an account."""
    result = context.ask("recover", player=" ".join(player))
    context.report(
        result,
        f"{result['code']}\n"
        f"Whoever gives this code becomes {result['name']}. It works once, until "
        f"{to_the_minute(result['until'])} UTC.\n"
        "They connect with their new key, press e in the lobby, and type it.",
    )


@click.command(cls=AdminCommand)
@click.argument("player", nargs=-1, metavar="[PLAYER]")
@click.argument("key", metavar="FINGERPRINT")
def revoke(context: AdminContext, player: tuple[str, ...], key: str) -> None:
    """Remove a key from its account, and end its sessions."""
    result = context.ask("revoke", key=key, player=" ".join(player))
    text = f"Removed. {result['name']} has {count(result['keys_left'], 'key')} left."
    if not result["keys_left"]:
        text += f" To let them in again: sshgame admin recover {result['name']}"
    context.report(result, text)
