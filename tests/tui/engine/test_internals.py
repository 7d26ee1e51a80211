"""Fails when an upgrade of Textual changes a private name that the engine relies on."""

import asyncio
import inspect
import os
import subprocess
import sys

import pytest
import textual.app
from textual import constants
from textual.app import App
from textual.screen import Screen

from sshgame import tui
from sshgame.tui.engine.internals import LeanApp, LeanScreen, share_process
from sshgame.tui.kit import Page
from tests.support.screen import Client

OVERRIDES = [
    (base, name, method)
    for ours, base in ((LeanApp, App), (LeanScreen, Screen))
    for name, method in vars(ours).items()
    if inspect.isfunction(method) and name.startswith("_") and not name.startswith("__")
]


class Greeting(Page):
    heading = "Ahoy 海"


@pytest.mark.parametrize(("base", "name", "method"), OVERRIDES, ids=[o[1] for o in OVERRIDES])
def test_each_private_override_still_overrides(base, name, method):
    theirs, ours = (list(inspect.signature(f).parameters) for f in (getattr(base, name), method))
    assert theirs == ours


def test_the_names_that_are_replaced_are_still_read():
    source = inspect.getsource(textual.app)
    for name in ("redirect_stdout(", "redirect_stderr(", "BUILTIN_THEMES.values()"):
        assert name in source
    for name in ("PRESS", "SCREENSHOT_DELAY", "SHOW_RETURN", "LOG_FILE", "FILTERS", "COLOR_SYSTEM"):
        assert f"constants.{name}" in source
        assert f"\n{name}:" in inspect.getsource(constants)
    stock = vars(App())
    assert {"_disable_tooltips", "_disable_notifications", "_running", "_animator"} <= stock.keys()


async def test_the_first_frame_comes_through_the_line_api_and_leaves_the_process_alone(monkeypatch):
    rendered, render_line = [], Page.render_line
    monkeypatch.setattr(Page, "render_line", lambda s, y: rendered.append(y) or render_line(s, y))
    loop, client = asyncio.get_running_loop(), Client()
    before = sys.stdout, sys.stderr, loop.get_task_factory()
    shown = asyncio.create_task(tui.show(client, Greeting))
    await client.sees("Ahoy 海")
    assert rendered == list(range(24))
    assert (sys.stdout, sys.stderr, loop.get_task_factory()) == before
    await client.press("\x10\x11\x1a", "escape")
    assert await shown


async def test_an_app_never_makes_the_loops_tasks_eager(monkeypatch):
    """On Python 3.11 too, which has no such factory of its own."""
    made = []

    def factory(loop, work, **options):
        made.append(work)
        return asyncio.Task(work, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    share_process()
    client = Client()
    shown = asyncio.create_task(tui.show(client, Greeting))
    await client.sees("Ahoy")
    await client.press("escape")
    assert await shown
    assert made == []


async def test_a_page_that_cannot_be_made_or_drawn_ends_the_app(caplog):
    class Undrawable(Page):
        def draw(self, canvas, area):
            raise RuntimeError("no ink")

    for page in (Undrawable, lambda: 1 / 0):
        assert not await tui.show(Client(), page)
    assert "no ink" in caplog.text
    assert "ZeroDivisionError" in caplog.text


def test_the_servers_environment_does_not_reach_clients(tmp_path):
    program = """
import asyncio
from sshgame import tui
from tests.support.screen import Client

async def main():
    client = Client()
    shown = asyncio.create_task(tui.show(client, tui.Page))
    await client.sees("esc back")
    await asyncio.sleep(0.2)
    assert not shown.done() and b";2;" in client.output
    await client.press("escape")
    assert await shown

asyncio.run(main())
"""
    hostile = {"NO_COLOR": "1", "TERM": "dumb", "TEXTUAL_SCREENSHOT": "0", "TEXTUAL": "debug"}
    hostile |= {"TEXTUAL_LOG": "log", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | hostile, cwd=tmp_path, check=True
    )
    assert not list(tmp_path.iterdir())
