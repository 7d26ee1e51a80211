import random

import pytest

from sshgame.channel import Terminal
from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.cells import TAIL, fit, width_of, wrap
from sshgame.tui.engine.inks import ACCENT, COLOURS, CURSOR, DIM, INKS, TEXT
from sshgame.tui.engine.look import DEPTHS, Look, detect_look
from sshgame.tui.engine.painter import Painter
from tests.support.screen import Client

WORDS = ["sea", "海戦", "é∙✕", "a海b", "   ", "\x1b[31m", "🚢", "\u202eabc", "x" * 30]


def shown(frames):
    client = Client((20, 4))
    client.write(b"\x1b[?7l" + "".join(frames).encode())
    return client


@pytest.mark.parametrize("look", [*map(Look, DEPTHS), Look("16", ascii=True)], ids=str)
def test_differences_add_up_to_the_whole_picture(look):
    chance = random.Random(2)
    for _ in range(12):
        canvas, painter, frames = Canvas(20, 4, look), Painter(), []
        for _ in range(25):
            at = chance.randrange(-3, 22), chance.randrange(-1, 5)
            canvas.put(*at, chance.choice(WORDS), chance.choice([TEXT, DIM, ACCENT, CURSOR]))
            frames.append(painter.frame(canvas))
        client = shown(frames)
        assert client.cells == shown([Painter().frame(canvas)]).cells
        assert painter.frame(canvas) == ""
        if look.ascii:
            assert client.output.isascii()
        else:
            assert client.lines == [row.replace(TAIL, "") for row in canvas.rows]
            assert [width_of(line) for line in client.lines] == [20] * 4


def test_the_real_colours_reach_the_terminal():
    canvas = Canvas(20, 4, Look())
    canvas.put(0, 0, "x", CURSOR)
    cell = shown([Painter().frame(canvas)]).cells[0][0]
    assert (cell.fg, cell.bg) == tuple(COLOURS[name].rgb for name in ("dark", "cursor"))
    assert INKS[CURSOR.code] is CURSOR


def test_text_is_fitted_and_wrapped_by_columns():
    assert fit("海戦海戦", 6) == "海戦 …"
    assert wrap("海戦海 one two\nthree", 5) == ["海戦", "海", "one", "two", "three"]


@pytest.mark.parametrize(
    ("terminal", "look"),
    [
        (Terminal("xterm-256color"), Look("256")),
        (Terminal("tmux-256color", "truecolor"), Look("truecolor")),
        (Terminal("xterm-kitty"), Look("truecolor")),
        (Terminal("screen", locale="de_DE.utf8"), Look("16")),
        (Terminal("xterm-256color", "24bit", no_color=True), Look("none")),
        (Terminal("xterm-256color", locale="fr_FR.ISO-8859-1"), Look("256", ascii=True)),
        (Terminal("linux"), Look("16", ascii=True)),
        (Terminal("vt100"), Look("none", ascii=True)),
        (Terminal(), Look("none", ascii=True)),
    ],
)
def test_the_look_is_the_clients(terminal, look):
    assert detect_look(terminal) == look
