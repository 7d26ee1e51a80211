import random

import pytest

from sshgame.channel import Terminal
from sshgame.tui.drawing import ACCENT, CURSOR, DIM, TEXT, Canvas, cells, fit, width_of, wrap
from sshgame.tui.drawing.cells import text_of
from sshgame.tui.host.output.capabilities import TerminalCapabilities, detect_capabilities
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.themes import DEFAULT_PALETTE
from tests.support.tui.client import Client

WORDS = ["sea", "海戦", "é∙✕", "a海b", "   ", "\x1b[31m", "🚢", "\u202eabc", "x" * 30]


def shown(frames):
    client = Client((20, 4))
    client.write(b"\x1b[?7l" + "".join(frames).encode())
    return client


@pytest.mark.parametrize(
    "look",
    [
        *map(TerminalCapabilities, ("truecolor", "256", "16", "none")),
        TerminalCapabilities("16", False),
    ],
    ids=str,
)
def test_differences_add_up_to_the_whole_picture(look):
    chance = random.Random(2)
    for _ in range(12):
        canvas, painter, frames = Canvas(20, 4), Painter(look, DEFAULT_PALETTE), []
        for _ in range(25):
            at = chance.randrange(-3, 22), chance.randrange(-1, 5)
            canvas.put(*at, chance.choice(WORDS), chance.choice([TEXT, DIM, ACCENT, CURSOR]))
            frames.append(painter.paint(canvas))
        client = shown(frames)
        assert client.cells == shown([Painter(look, DEFAULT_PALETTE).paint(canvas)]).cells
        assert painter.paint(canvas) == ""
        if not look.unicode:
            assert client.output.isascii()
        else:
            assert client.lines == [text_of(row) for row in canvas.rows]
            assert [width_of(line) for line in client.lines] == [20] * 4


def test_the_characters_that_rows_are_compared_by_fit_in_16_bits():
    assert max(cells._ONE_COLUMN.pattern) < "\ud800"


def test_the_real_colours_reach_the_terminal():
    canvas = Canvas(20, 4)
    canvas.put(0, 0, "x", CURSOR)
    cell = shown([Painter(TerminalCapabilities(), DEFAULT_PALETTE).paint(canvas)]).cells[0][0]
    assert (cell.fg, cell.bg) == tuple(
        DEFAULT_PALETTE.colours[name].rgb for name in ("dark", "cursor")
    )


def test_text_is_fitted_and_wrapped_by_columns():
    assert fit("海戦海戦", 6) == "海戦 …"
    assert wrap("海戦海 one two\nthree", 5) == ["海戦", "海", "one", "two", "three"]


@pytest.mark.parametrize(
    ("terminal", "look"),
    [
        (Terminal("xterm-256color"), TerminalCapabilities("256")),
        (Terminal("tmux-256color", "truecolor"), TerminalCapabilities("truecolor")),
        (Terminal("xterm-kitty"), TerminalCapabilities("truecolor")),
        (Terminal("screen", locale="de_DE.utf8"), TerminalCapabilities("16")),
        (Terminal("xterm-256color", "24bit", no_color=True), TerminalCapabilities("none")),
        (
            Terminal("xterm-256color", locale="fr_FR.ISO-8859-1"),
            TerminalCapabilities("256", unicode=False),
        ),
        (Terminal("linux"), TerminalCapabilities("16", unicode=False)),
        (Terminal("vt100"), TerminalCapabilities("none", unicode=False)),
        (Terminal(), TerminalCapabilities("none", unicode=False)),
    ],
)
def test_what_is_sent_is_the_clients(terminal, look):
    assert detect_capabilities(terminal) == look
