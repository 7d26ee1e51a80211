"""The example game of docs/programming.md, registered for one test."""

import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest

from sshgame.ai import COMPUTERS
from sshgame.games import GAMES
from sshgame.plain import DESCRIPTIONS
from sshgame.tui.games.registry import SCREENS

FOLDER = Path(__file__).parents[2] / "docs" / "example_game"
PROJECT = tomllib.loads((FOLDER / "pyproject.toml").read_text())["project"]
ENTRY_POINT = PROJECT["entry-points"]["sshgame.games"]["sonar"]
REGISTRIES = [GAMES, COMPUTERS, DESCRIPTIONS, SCREENS]


def install(folder, entry_point=ENTRY_POINT):
    """Write what pip would, and return the PYTHONPATH under which the game is installed."""
    (installed := folder / "example-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: example\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[sshgame.games]\nsonar = {entry_point}\n")
    return f"{folder}:{FOLDER}"


@pytest.fixture
def sonar(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(FOLDER))
    try:
        resolve_name(ENTRY_POINT)()
        yield GAMES["sonar"]
    finally:
        for registry in REGISTRIES:
            registry.pop("sonar", None)
