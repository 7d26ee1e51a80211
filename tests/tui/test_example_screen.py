"""The example of docs/screens.md."""

import runpy
from pathlib import Path

from textual.widgets import DataTable

from sshgame.games import GAMES
from tests.support.tui.history import rivals
from tests.support.tui.pilot import piloted

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_screen.py"


async def test_it_shows_a_profile_or_the_refusal(screens):
    example = runpy.run_path(EXAMPLE)["LookUpScreen"]
    ada, _ = await rivals(screens.world, matches=1)
    async with piloted(ada) as pilot:
        await pilot.app.push_screen(example())
        await pilot.press(*"Nobody", "enter")
        await pilot.app.channel.sees("No account has that name.")
        await pilot.press("ctrl+u", *"grace", "enter")
        await pilot.app.channel.sees("unrated")
        assert pilot.app.screen.query_one(DataTable).row_count == len(GAMES)
        assert "Grace" in pilot.app.channel.lines[0]
        assert "enter look up" in pilot.app.channel.lines[-1]
        await pilot.press("escape")
        await pilot.app.channel.sees("Quick match")
