"""Commands about players' reports."""

from typing import Any

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext, table, to_the_minute
from sshgame.words import listed

ERASED = "(erased)"


def _reported(report: dict[str, Any]) -> str:
    name: str = report["player"]
    if report["deleted"]:
        return f"{name} (deleted)"
    return name if name == report["name_then"] else f"{name} (then {report['name_then']})"


def report_rows(found: list[dict[str, Any]]) -> list[dict[str, object]]:
    any_closed = any(each["closed"] for each in found)
    rows = []
    for each in found:
        row = {"report": each["report"], "made (UTC)": to_the_minute(each["made"])}
        if any_closed:
            row["state"] = "closed" if each["closed"] else "open"
        row |= {"player": _reported(each), "by": each["by"] or ERASED}
        # The reporter's own words come last, where they cannot pass for another column.
        rows.append(row | {"match": each["match"], "reason": each["reason"]})
    return rows


@click.command(cls=AdminCommand)
@click.option("--all", "closed_too", is_flag=True, help="List the closed ones too.")
@click.option(
    "--close", "numbers", multiple=True, metavar="REPORT", help="Close it. May be repeated."
)
def reports(context: AdminContext, closed_too: bool, numbers: tuple[str, ...]) -> None:
    """List the open reports, or close one."""
    if numbers:
        closed = context.ask("close_reports", numbers=numbers)
        lines = [f"Report {each['report']}, of {each['player']}, is closed." for each in closed]
        context.report(closed, "\n".join(lines))
    else:
        found = context.ask("reports", closed_too=closed_too)
        when_empty = "There is no report." if closed_too else "No report is open."
        context.report(found, table(report_rows(found), when_empty))


@click.command(cls=AdminCommand)
@click.argument("report")
def chat(context: AdminContext, report: str) -> None:
    """Read a reported chat. REPORT is its number, or its match's id."""
    found = context.ask("chat", report=report)
    if found["game"]:
        when_empty = "Nothing was said in that match."
    elif found["match"]:
        when_empty = "That match is no longer kept."
    else:
        when_empty = "These two had not played each other."
    lines = [{"from": line["name"], "said": line["text"]} for line in found["chat"]]
    tables = [table(report_rows([found]), ""), table(lines, when_empty)]
    if found["talk"]:
        said = [
            {
                "at (UTC)": to_the_minute(line["at"]),
                "in the talk of": line["where"],
                "said": line["text"],
            }
            for line in found["talk"]
        ]
        tables.append(table(said, ""))
    if found["back_as"]:
        tables.append(f"The account was deleted. Its owner is back as {listed(found['back_as'])}.")
    elif found["deleted"] and found["keys"]:
        tables.append(f"The account was deleted. Its keys can be banned: {listed(found['keys'])}")
    context.report(found, "\n\n".join(tables))
