"""Fails when an upgrade of Textual changes a private name that the host relies on."""

import ast
import asyncio
import inspect
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import textual.app
from textual.app import App
from textual.screen import Screen
from textual.widgets import Label

from sshgame import tui
from sshgame.tui.host import ClientApp, client_app, internals
from sshgame.tui.host.internals import HostedScreen
from sshgame.tui.widgets import DrawnWidget
from tests.support.tui.client import Client

OVERRIDES = [
    (base, name, method)
    for ours, base in ((ClientApp, App), (HostedScreen, Screen))
    for name, method in vars(ours).items()
    if name.startswith("_") and not name.startswith("__") and inspect.isfunction(method)
    if hasattr(base, name)
]
APP_OVERRIDES = {"_display", "_handle_exception", "_parse_action", "_prune"}
APP_FIELDS = {"_disable_tooltips", "_disable_notifications"}


class Greeting(Screen):
    BINDINGS = [("escape", "app.quit")]

    def compose(self):
        yield Label("Ahoy 海")


@pytest.mark.parametrize(("base", "name", "method"), OVERRIDES, ids=[o[1] for o in OVERRIDES])
def test_each_private_override_still_overrides(base, name, method):
    theirs, ours = (list(inspect.signature(f).parameters) for f in (getattr(base, name), method))
    assert theirs == ours


def test_the_names_that_are_replaced_are_still_read():
    source = inspect.getsource(textual.app)
    for name in ("redirect_stdout(", "redirect_stderr(", "asyncio.eager_task_factory"):
        assert name in source
    assert vars(App()).keys() >= APP_FIELDS
    assert {name for _, name, _ in OVERRIDES} == {
        *APP_OVERRIDES,
        "_screen_resized",
        "_compositor_refresh",
    }
    assert list(inspect.signature(Screen._on_timer_update).parameters) == ["self"]


def private_names(tree):
    names = {getattr(node, "attr", None) or getattr(node, "name", None) for node in ast.walk(tree)}
    return {name for name in names if name and name.startswith("_") and not name.endswith("__")}


def test_no_other_module_uses_or_hides_a_private_name_of_textuals():
    """A field of ours with the name of one of Textual's would break it silently."""
    for path in Path(tui.__file__).parent.rglob("*.py"):
        if path == Path(internals.__file__):
            continue
        parts = path.relative_to(Path(tui.__file__).parents[2]).with_suffix("").parts
        module = __import__(".".join(parts).removesuffix(".__init__"), fromlist=["_"])
        for node in ast.parse(path.read_text()).body:
            ours = getattr(module, node.name) if isinstance(node, ast.ClassDef) else object
            bases = [base for base in ours.__mro__ if base.__module__.startswith("textual.")]
            theirs = set().union(*map(private_names_of_class, bases))
            if path == Path(client_app.__file__):
                theirs -= APP_OVERRIDES | APP_FIELDS
            assert not private_names(node) & theirs, f"{path.name}: {ours.__name__}"


@cache
def private_names_of_class(base):
    tree = ast.parse(inspect.getsource(base))
    stored = (node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), ast.Store))
    names = {getattr(node, "attr", "") for node in stored} | vars(base).keys()
    return {name for name in names if name.startswith("_")}


async def test_an_app_leaves_the_process_alone():
    loop, client = asyncio.get_running_loop(), Client()
    before = sys.stdout, sys.stderr, loop.get_task_factory()
    shown = asyncio.create_task(tui.show(client, Greeting))
    await client.sees("Ahoy 海")
    assert (sys.stdout, sys.stderr, loop.get_task_factory()) == before
    await client.press("\x10\x11\x1a")
    assert not shown.done()
    client.send("\x1b")
    assert await shown


async def test_an_app_never_makes_the_loops_tasks_eager(monkeypatch):
    """On Python 3.11 too, which has no such factory of its own."""
    made = []

    def factory(loop, work, **options):
        made.append(work)
        return asyncio.Task(work, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    client = Client()
    shown = asyncio.create_task(tui.show(client, Greeting))
    await client.sees("Ahoy")
    client.send("\x03")
    assert await shown
    assert made == []


async def test_a_screen_that_cannot_be_made_or_drawn_ends_the_app(caplog):
    class Undrawable(DrawnWidget):
        def draw(self, canvas):
            raise RuntimeError("no ink")

    class Broken(Screen):
        def compose(self):
            yield Undrawable()

    for screen in (Broken, lambda: 1 / 0):
        assert not await tui.show(Client(), screen)
    assert "no ink" in caplog.text
    assert "ZeroDivisionError" in caplog.text


def test_the_servers_environment_does_not_reach_clients(tmp_path):
    program = """
import asyncio
from sshgame import tui
from sshgame.tui.themes import DEFAULT_PALETTE
from tests.support.tui.client import Client
from tests.tui.host.test_internals import Greeting

async def main():
    client = Client()
    shown = asyncio.create_task(tui.show(client, Greeting))
    await client.sees("Ahoy")
    await client.press("x")
    assert not shown.done() and client.cells[0][0].bg == DEFAULT_PALETTE.colours["page"].rgb
    client.send("\\x03")
    assert await shown

asyncio.run(main())
"""
    hostile = {"NO_COLOR": "1", "TERM": "dumb", "TEXTUAL_THEME": "nord"}
    hostile["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | hostile, cwd=tmp_path, check=True
    )
    assert not list(tmp_path.iterdir())
