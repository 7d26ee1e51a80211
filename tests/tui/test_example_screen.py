"""The manual's example page, which is built on the class that real pages use."""

import runpy
import sys

from sshgame.games import GAMES
from sshgame.tui.widgets import Table
from tests.support.openssh import Terminal, make_key
from tests.support.server import ROOT, Server
from tests.support.tui.history import rivals
from tests.support.tui.pilot import piloted

EXAMPLE = ROOT / "docs" / "example_screen.py"
PROGRAM = f"""
import runpy
from sshgame import cli
from sshgame.tui import game_app

game_app.LobbyScreen = runpy.run_path({str(EXAMPLE)!r})["LookUpScreen"]
cli.main()
"""


async def test_it_shows_a_profile_or_the_refusal(screens):
    example = runpy.run_path(EXAMPLE)["LookUpScreen"]
    ada, _ = await rivals(screens.world, matches=1)
    async with piloted(ada) as pilot:
        await pilot.app.push_screen(example(id="look-up"))
        await pilot.press(*"Nobody", "enter")
        await pilot.app.channel.sees("No account has that name.")
        await pilot.press("ctrl+u", *"grace", "enter")
        await pilot.app.channel.sees("Found Grace.")
        assert len(pilot.app.screen.query_one(Table).keys) == len(GAMES)
        await pilot.press("escape")
        await pilot.app.channel.sees("Quick match")


def test_tab_a_button_a_worker_and_notify_work_over_real_ssh(tmp_path):
    key = make_key(tmp_path / "key")
    with (
        Server(tmp_path, program=(sys.executable, "-c", PROGRAM)) as server,
        Terminal(server, key=key, user="ada") as ada,
    ):
        ada.sees("A name")
        ada.send("adam\r")
        ada.sees("No account has that name.")
        ada.send("\x7f\t\r")
        ada.sees("Found ada.", "unrated")
        ada.send("\x1b[Zm")
        ada.sees("adam")
