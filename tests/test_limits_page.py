"""docs/limits.md says what bounds each command, so a new command must be given a row."""

import re
from pathlib import Path

import pytest

from sshgame.gateway.commands import COMMANDS as SSH_COMMANDS
from sshgame.plain.commands.help import COMMANDS as PLAIN_COMMANDS
from tests.support.line_clients import FROM_CLIENT

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
COLUMNS = {
    "Plain mode": {command.usage.split()[0] for command in PLAIN_COMMANDS.values()},
    "JSON": set(FROM_CLIENT),
    "SSH command": set(SSH_COMMANDS),
}


@pytest.mark.parametrize("column", COLUMNS)
def test_every_command_has_a_row(column):
    section = PAGE.read_text().partition("## What bounds each command")[2]
    headings, *rows = [line.split("|") for line in section.splitlines() if line.startswith("|")]
    cells = " ".join(row[headings.index(f" {column} ")] for row in rows)
    assert set(re.findall(r"`(\w+)`", cells)) == COLUMNS[column]
