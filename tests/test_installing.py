"""Installed outside the checkout, with only its declared dependencies, the server hosts a match."""

import os
import subprocess
import sys

import pytest

from tests.support.openssh import Terminal, make_key, need
from tests.support.server import ROOT, Server
from tests.support.tui.over_ssh import fire, first_to_move, meet, open_water, own_ships

PIP = [sys.executable, "-m", "pip", "--quiet"]
# asyncio differs between releases of Python, so CI names a later one here.
OTHER_PYTHON = os.environ.get("OTHER_PYTHON", sys.executable)


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("sshgame-*.whl"))


def git_url(_folder):
    need("git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.installs
@pytest.mark.timeout(400)
@pytest.mark.parametrize(
    ("source", "python"), [(wheel, sys.executable), (git_url, OTHER_PYTHON)], ids=["wheel", "git"]
)
def test_an_installed_server_hosts_a_match(tmp_path, source, python):
    venv = tmp_path / "venv"
    subprocess.run([python, "-m", "venv", "--without-pip", venv], check=True)
    install = [*PIP, "--python", venv / "bin/python", "install", "--no-compile"]
    subprocess.run([*install, "-c", ROOT / "constraints.txt", source(tmp_path)], check=True)
    with (
        Server(tmp_path / "server", program=[venv / "bin/sshgame"]) as server,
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
        winner.sees("Skill")
    template = [venv / "bin/sshgame", "template", "settings"]
    assert "public_host" in subprocess.check_output(template, text=True, cwd=tmp_path)
