"""What all `sshgame admin` commands share: their options, their errors and their output."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from sshgame.admin.client import AdminError, ask
from sshgame.config import SettingsError, StateFolder

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_SHORT_UNITS = {"secs": 1, "mins": 60, "hrs": 3600}
LONGEST_DAYS = 36_500


@dataclass(frozen=True, slots=True)
class Console:
    state: StateFolder
    as_json: bool

    def ask(self, command: str, **arguments: object) -> Any:
        return ask(self.state, command, **arguments)

    def report(self, result: object, for_people: str) -> None:
        click.echo(json.dumps(result) if self.as_json else for_people)


def shared_options(function: Callable[..., None]) -> Callable[..., None]:
    state_dir = click.option(
        "--state-dir", type=Path, metavar="FOLDER", help="The server's state folder."
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
    return state_dir(as_json(function))


def at_console(command: Callable[..., None]) -> Callable[..., None]:
    """The shared options may stand before the command's name, or after it."""

    @wraps(command)
    def run(state_dir: Path | None, as_json: bool, **arguments: object) -> None:
        group = click.get_current_context().parent
        assert group
        state = StateFolder.find(state_dir or group.params["state_dir"])
        console = Console(state, as_json or group.params["as_json"])
        try:
            command(console, **arguments)
        except (AdminError, SettingsError) as error:
            if console.as_json:
                click.echo(json.dumps({"error": str(error)}))
            raise click.ClickException(str(error)) from None

    return shared_options(run)


def duration(typed: str) -> float:
    """Seconds in "90m", "1d 12h" or "2 weeks"."""
    text = typed.lower().strip()
    seconds = 0.0
    while part := re.match(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*([a-z]+)[\s,]*", text):
        units = [size for name, size in (_UNITS | _SHORT_UNITS).items() if name.startswith(part[2])]
        if not units:
            break
        seconds += float(part[1]) * units[0]
        text = text[part.end() :]
    if text or not 0 < seconds <= LONGEST_DAYS * _UNITS["days"]:
        raise ValueError(f"write a time such as 30m, 12h, 7d or 2w, up to {LONGEST_DAYS}d.")
    return seconds


def table(rows: Sequence[Mapping[str, object]], when_empty: str) -> str:
    if not rows:
        return when_empty
    lines = [[heading.upper() for heading in rows[0]]]
    lines += [[str(cell or "-") for cell in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
