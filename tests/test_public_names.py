"""The Python names and paths that docs/programming.md promises to keep."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from click.testing import CliRunner

from sshgame import __version__, games
from sshgame.cli import main

ROOT = Path(__file__).parents[1]
RELAY = ROOT / "sshgame" / "relay.py"
RELEASED_NAMES = {
    "GAMES",
    "SEATS",
    "AnyGame",
    "Event",
    "Game",
    "Illegal",
    "Malformed",
    "Option",
    "Options",
    "Outcome",
    "Phase",
    "Reason",
    "RulesError",
    "Square",
    "View",
    "find_game",
    "quoted",
}


def test_the_games_export_every_released_and_every_documented_name():
    page = (ROOT / "docs" / "programming.md").read_text()
    section = page.partition("### Python names")[2].partition("\n## ")[0]
    documented = set(re.findall(r"`(\w+)`", section))
    assert RELEASED_NAMES <= documented <= set(games.__all__)
    assert [name for name in documented if not hasattr(games, name)] == []


def test_both_entry_points_run_the_command_line():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["scripts"]["sshgame"] == "sshgame.__main__:main"
    as_module = subprocess.check_output([sys.executable, "-m", "sshgame", "--version"], text=True)
    assert as_module == CliRunner().invoke(main, ["--version"]).output == f"sshgame {__version__}\n"


def test_the_relay_runs_by_its_path():
    ran = subprocess.run([sys.executable, "-I", "-S", RELAY], capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr.startswith("sshd runs this as `relay.py SOCKET`")


def test_the_relay_imports_only_the_standard_library():
    imported = set()
    for node in ast.walk(ast.parse(RELAY.read_text())):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module or ".")
    assert "socket" in imported
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
