"""Installed as a user would, outside the checkout and with no constraints, the server plays."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.openssh import Terminal, make_key, need
from tests.support.server import ROOT, Server
from tests.support.tui.over_ssh import fire, first_to_move, meet, open_water, own_ships

PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
# asyncio and the garbage collector differ between releases, so CI names the newest Python here.
NEWEST_PYTHON = os.environ.get("NEWEST_PYTHON", sys.executable)


def wheel(folder):
    build = [sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT]
    subprocess.run(build, check=True)
    return [next(folder.glob("sshgame-*.whl"))]


def git_url(_folder):
    need("git")
    return [f"git+{ROOT.as_uri()}"]


def wheel_with_lowest_versions(folder):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lowest = [
        f"{each.name}=={bound.version}"
        for each in map(Requirement, project["dependencies"])
        for bound in each.specifier
        if bound.operator in (">=", "==")
    ]
    assert len(lowest) == len(project["dependencies"]), "Every dependency needs a lower bound."
    return [*wheel(folder), *lowest]


@pytest.mark.installs
@pytest.mark.timeout(500)
@pytest.mark.parametrize(
    ("source", "python"),
    [
        (wheel, sys.executable),
        (wheel_with_lowest_versions, sys.executable),
        (git_url, NEWEST_PYTHON),
    ],
    ids=["wheel", "lowest", "git"],
)
def test_an_installed_server_hosts_a_match(tmp_path, source, python):
    venv = tmp_path / "venv"
    subprocess.run([python, "-m", "venv", venv], check=True)
    install = [venv / "bin/python", *PIP, "install", "--no-compile", *source(tmp_path)]
    subprocess.run(install, check=True)
    # As on a machine with no time zones of its own.
    settings = {"competitions": ["fri 12:30 Europe/London arena salvo 5+3 45min named Lunch"]}
    no_zones = {"PYTHONTZPATH": ""}
    with (
        Server(
            tmp_path / "server", program=[venv / "bin/sshgame"], settings=settings, environ=no_zones
        ) as server,
        Terminal(server, key=make_key(tmp_path / "ada"), user="ada") as ada,
        Terminal(server, user="guest") as guest,
    ):
        meet([ada, guest], 0)
        winner, loser = first_to_move([ada, guest], "Your shot")
        misses, hits = open_water(winner), list(own_ships(loser))
        for hit, miss in zip(hits[:-1], misses, strict=False):
            fire(winner, hit)
            fire(loser, miss)
        fire(winner, hits[-1])
        winner.sees("You won")
        winner.press("v")
        winner.sees("Luck:")
    template = [venv / "bin/sshgame", "template", "settings"]
    assert "public_host" in subprocess.check_output(template, text=True, cwd=tmp_path)
    assert list(venv.glob("lib/*/site-packages/sshgame/CHANGELOG.md"))
