"""The command about arenas and leagues."""

from typing import Any

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext, table, to_the_minute
from sshgame.durations import MINUTE, read_duration


def _row(found: dict[str, Any]) -> dict[str, object]:
    return {
        "code": found["code"],
        "format": found["format"],
        "state": "cancelled" if found["cancelled"] else found["state"],
        "starts (UTC)": found["starts"] and to_the_minute(found["starts"]),
        "game": f"{found['game']} {found['clock']}",
        "entrants": str(found["entrants"]),
        "organiser": found["organiser"],
        # The organiser's own words come last, where they cannot pass for another column.
        "name": found["name"],
    }


def _standing(row: dict[str, Any]) -> dict[str, object]:
    place = None if row["earned_no_place"] else row["place"]
    return {"place": place} | {key: str(row[key]) for key in ("name", "points", "played", "status")}


@click.command(cls=AdminCommand)
@click.argument("code", required=False)
@click.option("--start", is_flag=True, help="Start it now.")
@click.option("--cancel", is_flag=True, help="End it with no winner.")
@click.option("--finish", is_flag=True, help="End it now, with the standings as they are.")
@click.option(
    "--extend", "seconds", type=read_duration, metavar="TIME", help="Add, say, 10m to an arena."
)
@click.option("--remove", "name", metavar="NAME", help="Put this entrant out, even after its end.")
def competitions(
    context: AdminContext,
    code: str | None,
    start: bool,
    cancel: bool,
    finish: bool,
    seconds: float | None,
    name: str | None,
) -> None:
    """List the arenas and leagues, or show or change one."""
    changes = start + cancel + finish + (seconds is not None) + (name is not None)
    if changes > 1 or (changes and code is None):
        raise click.UsageError(
            "Give a CODE, and one of --start, --cancel, --finish, --extend and --remove."
        )
    if code is None:
        listed = context.ask("competitions")
        context.report(listed, table(list(map(_row, listed)), "No competition is open or running."))
        return
    if start:
        found = context.ask("start_competition", code=code)
    elif cancel:
        found = context.ask("cancel_competition", code=code)
    elif finish:
        found = context.ask("finish_competition", code=code)
    elif seconds is not None:
        found = context.ask("extend_competition", code=code, minutes=seconds / MINUTE)
    elif name is not None:
        found = context.ask("remove_entrant", code=code, name=name)
    else:
        found = context.ask("competition", code=code)
    standings = list(map(_standing, found["standings"]))
    context.report(found, f"{table([_row(found)], '')}\n\n{table(standings, 'Nobody is in it.')}")
