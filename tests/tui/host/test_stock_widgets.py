"""Any widget works for any client, over real SSH, with nothing leaking between clients."""

import re
import sys
from contextlib import ExitStack

import pytest
from textual.css.stylesheet import Stylesheet

from sshgame.tui.host.stylesheets import css_variables
from tests.support.openssh import Terminal
from tests.support.server import ROOT, Server
from tests.support.tui.client import Client

PROGRAM = """
from sshgame import cli, tui
from tests.tui.host.stock_screen import StockScreen

async def run(channel, session, **_):
    await tui.show(channel, StockScreen)
    session.end("Goodbye.")

tui.run = run
cli.main()
"""
# Each terminal, and the colour codes that it may be sent.
TERMINALS = {
    "xterm-direct": r"[34]8;2(;\d+){3}|[34]8;5;\d+",
    "xterm-256color": r"[34]8;5;\d+",
    "xterm": r"([349]|10)[0-7]",
    "xterm-mono": "7",
    "vt100": "7",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    program = (sys.executable, "-c", PROGRAM)
    with Server(folder, program=program, environ={"PYTHONPATH": str(ROOT)}) as server:
        yield server


def legible(cell):
    return cell.fg != cell.bg or cell.fg == "default"


def test_stock_widgets_are_used_at_each_colour_depth_at_once(server):
    with ExitStack() as stack:
        clients = {
            term: stack.enter_context(Terminal(server, user="guest", term=term))
            for term in TERMINALS
        }
        for term, client in clients.items():
            client.sees("Nothing yet")
            client.press("\x1b[<0;5;3M")
            client.press(f"[b]{term}x", "\x7f", "\t", "enter", "down", "down", "enter", "\t")
            client.press("\x1b[F", "\t", "down", "down", "\t", " ", "\t", " ", "\t", "enter")
        for term, client in clients.items():
            client.sees(f"Told [b]{term} 2 29 2 True True")
            for words in ("Stock widgets", "Starboard", "Option 29", "Ship 2", "Ahoy there", "50%"):
                y = client.until(
                    lambda c=client, w=words: [y for y, row in enumerate(c.lines) if w in row]
                )[0]
                assert legible(client.screen.buffer[y][client.lines[y].index(words)]), words
            frames = client.output.partition(b"\x1b[2J")[2]
            codes = [code.decode() for code in re.findall(rb"\x1b\[([0-9;]*)m", frames)]
            allowed = f"((0|1|22|4|24|{TERMINALS[term]})(;|$))+"
            assert [code for code in codes if not re.fullmatch(allowed, code)] == []
            assert any(re.search(f"(^|;)({TERMINALS[term]})(;|$)", code) for code in codes)
            assert b"\x1b]22;" not in client.output
            assert bytes(client.output).isascii() == (term == "vt100")


@pytest.mark.parametrize("keys", ["", "?", "a", "c", "r", "g"])
async def test_the_shared_stylesheet_gives_the_styles_that_textuals_own_would(screens, keys):
    ada = await screens.connect("Ada", Client((120, 36)))
    await screens.press(ada, *keys)
    app = ada.listener
    stock = Stylesheet(variables=css_variables(app.palette))
    stock.source = dict(app.stylesheet.source)
    stock.parse()
    for node in app.screen.walk_children(with_self=True):
        ours = node.styles.base.css
        app.call(stock.apply, node)
        assert node.styles.base.css == ours


async def test_players_share_the_values_of_their_styles_but_no_layout(screens):
    players = [await screens.connect(name) for name in ("Ada", "Grace")]
    first, second = (player.listener.screen.query_one("#lists").styles for player in players)
    assert first.css == second.css
    assert first.layout is not second.layout
