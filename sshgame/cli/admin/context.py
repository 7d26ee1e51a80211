"""What all `sshgame admin` commands share: their options, their errors and their output."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from sshgame.config import SettingsError, StateFolder
from sshgame.installation.admin_client import AdminError, ask
from sshgame.installation.service import choose_state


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


def shared_options(function: Callable[..., None]) -> Callable[..., None]:
    state_dir = click.option(
        "--state-dir", type=Path, metavar="FOLDER", help="The server's state folder."
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
    return state_dir(as_json(function))


def with_context(command: Callable[..., None]) -> Callable[..., None]:
    """Pass the command an AdminContext. Its options may stand before its name, or after it."""

    @wraps(command)
    def run(state_dir: Path | None, as_json: bool, **arguments: object) -> None:
        group = click.get_current_context().parent
        assert group
        as_json = as_json or group.params["as_json"]
        try:
            state = choose_state(state_dir or group.params["state_dir"])
            command(AdminContext(state, as_json), **arguments)
        except (AdminError, SettingsError) as error:
            if as_json:
                click.echo(json.dumps({"error": str(error)}))
            raise click.ClickException(str(error)) from None

    return shared_options(run)


def table(rows: Sequence[Mapping[str, object]], when_empty: str) -> str:
    if not rows:
        return when_empty
    lines = [[heading.upper() for heading in rows[0]]]
    lines += [[str(cell or "-") for cell in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def to_the_minute(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")
