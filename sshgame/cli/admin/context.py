"""What all `sshgame admin` commands share: their options, their errors and their output."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from sshgame.errors import SettingsError
from sshgame.installation.admin_client import AdminError, ask
from sshgame.installation.locations import choose_state
from sshgame.state_folder import StateFolder


@dataclass(frozen=True, slots=True)
class AdminContext:
    state: StateFolder
    as_json: bool

    def ask(self, command: str, **arguments: object) -> Any:
        """Return the running server's answer. Raises AdminError."""
        return ask(self.state, command, **arguments)

    def report(self, result: object, for_people: str) -> None:
        """Print `result` with --json, and otherwise the text."""
        click.echo(json.dumps(result) if self.as_json else for_people)


SHARED_OPTIONS = [
    click.Option(["--state-dir"], type=Path, metavar="FOLDER", help="The server's state folder."),
    click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, for scripts."),
]


class AdminCommand(click.Command):
    """Its function is passed a `context`. SHARED_OPTIONS may stand before its name, or after it."""

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.params += SHARED_OPTIONS

    def invoke(self, ctx: click.Context) -> None:
        assert ctx.parent
        as_json = ctx.params.pop("as_json") or ctx.parent.params["as_json"]
        try:
            state = choose_state(ctx.params.pop("state_dir") or ctx.parent.params["state_dir"])
            ctx.params["context"] = AdminContext(state, as_json)
            super().invoke(ctx)
        except (AdminError, SettingsError) as error:
            if as_json:
                click.echo(json.dumps({"error": str(error)}))
            raise click.ClickException(str(error)) from None


def table(rows: Sequence[Mapping[str, object]], when_empty: str) -> str:
    if not rows:
        return when_empty
    lines = [[heading.upper() for heading in rows[0]]]
    lines += [[str(cell or "-") for cell in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def to_the_minute(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")
