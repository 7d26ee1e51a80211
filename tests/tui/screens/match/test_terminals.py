"""Situations with terminals that have broken other games."""

import re

import pytest

from sshgame.tui import APOLOGY
from sshgame.tui.games.battleship import BattleshipPanel
from sshgame.tui.host.input import parser
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of
from tests.tui.host.test_parser import REPORTS


def aim(client):
    """The name of the cursor's square, which stands in the corner of its board."""
    return re.search(r"([A-J][0-9]+) *A  +B", client.text)[1]


def modes_left_on(output):
    modes = dict(re.findall(rb"\x1b\[\?([0-9]+)([hl])", output))
    usual = {mode: b"h" if mode in (b"7", b"25") else b"l" for mode in modes}
    assert len(modes) >= 3
    return [mode for mode in modes if modes[mode] != usual[mode]]


@pytest.mark.parametrize(
    "term", ["screen", "tmux-256color", "xterm-kitty", "linux", "vt100", "", "xterm-256color"]
)
async def test_hit_miss_and_ship_differ_by_glyph_on_any_terminal(duel, term):
    await duel.battle()
    await duel.play(60)
    client = await duel.reconnect(0, Client(term=term))
    left, top = client.find("Your fleet")
    ships = {square for placement in duel.view().layouts[0] for square in placement}
    tried = duel.view().tried_by(1)
    glyphs = {}
    for square in ships | tried:
        glyph = client.lines[top + 2 + square.row][left + 3 * square.column + 1]
        glyphs.setdefault((square in ships, square in tried), set()).add(glyph)
    assert len(glyphs) == 3
    assert len(set.union(*glyphs.values())) == sum(map(len, glyphs.values()))
    assert (b";2;" in client.frames) == (term == "xterm-kitty")
    assert client.output.isascii() == (term in ("linux", "vt100", ""))


@pytest.mark.parametrize("step", [1, -1])
async def test_each_client_gets_its_own_depth_in_either_order(screens, step):
    colours = {
        "truecolor": r"([34]8;2(;\d+){3};?)",
        "256": r"([34]8;5;\d+;?)",
        "16": r"(([349]|10)[0-7];?)",
        "none": "(7;?)",
    }
    looks = list(colours)[::step]
    clients = [await screens.connect(look, Client(look=look)) for look in looks]
    for look, client in zip(looks, clients, strict=True):
        await client.session.lobby.play_computer(
            screens.world.backend.match_config("salvo"), "cadet"
        )
        await client.sees("Place your fleet")
        codes = [code.decode() for code in re.findall(rb"\x1b\[([0-9;]*)m", client.frames)]
        allowed = colours[look] + (f"|{colours['256']}" if look == "truecolor" else "")
        assert all(re.fullmatch(f"((0|1|22|4|24)(;|$)|{allowed})+", code) for code in codes)
        assert any(re.search(colours[look], code) for code in codes)


async def test_a_key_acts_at_once_and_on_its_own_screen_only(duel):
    seats = await duel.battle(clients=[Client((80, 24)), Client((200, 50))])
    for own, other in (seats, seats[::-1]):
        before = len(other.output)
        own.send("\x1b[C")
        assert aim(own) == "F5"
        await own.settle()
        assert len(other.output) == before


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (60000, 60000)])
async def test_absurd_sizes_do_no_harm(duel, size):
    odd = Client(size)
    await duel.begin(clients=[odd, Client()])
    await odd.resize(80, 24)
    assert "Place your fleet" in odd.text


async def test_shrinking_shows_a_notice_and_growing_back_loses_nothing(duel):
    first, _ = await duel.battle("salvo")
    await first.press("b2 c3 ", "t", "half a sen")
    before = first.cells
    await first.resize(80, 5)
    assert "More room" in first.text and "upright" in first.text
    await first.press("enter", "x")
    await first.resize(80, 24)
    assert first.cells == before


async def test_arrows_in_application_mode_and_after_a_stray_byte(duel):
    first, _ = await duel.battle()
    await first.press("\x1bOA", "\x1bOD")
    assert aim(first) == "D4"
    await first.press(b"\xe9", "down")
    assert aim(first) == "D5"


async def test_an_arrow_in_pieces_is_an_arrow(duel, monkeypatch):
    monkeypatch.setattr(parser, "ESCAPE_SECONDS", 60)
    first, _ = await duel.battle()
    await first.press(*"\x1b[A")
    assert aim(first) == "E4"
    assert "Back to the match" not in first.text


async def test_the_late_tail_of_an_arrow_is_not_typed(duel, monkeypatch):
    monkeypatch.setattr(parser, "TAIL_SECONDS", 60)
    first, _ = await duel.battle()
    first.send("\x1b")
    await first.sees("▸    Back to the match")
    # Typed, the A would be the menu's key for Abort.
    await first.press("[", "A")
    assert "Yes, abort" not in first.text
    assert "Back to the match" in first.text


async def test_a_lone_escape_opens_the_menu(duel):
    first, _ = await duel.battle()
    first.send("\x1b")
    await first.sees("Back to the match")


async def test_reports_and_pastes_never_act_as_keys(duel):
    first, _ = await duel.battle()
    before = len(first.output)
    await duel.press(first, *(r for r in REPORTS if len(r) < 4096), "\x1b[200~b2\r\x1b[201~")
    assert len(first.output) == before
    assert not duel.view().events


@pytest.mark.parametrize("text", ["[/", "[bold", "[red]x[/red]", "海戦 é 🚢"])
async def test_chat_is_shown_as_typed_on_both_screens(duel, text):
    first, second = await duel.battle()
    await first.press("t", text)
    assert text in first.text
    await duel.press(first, "enter")
    assert f"“{text}”" in first.text
    assert f"“{text}”" in second.text


@pytest.mark.parametrize("marked", [False, True])
async def test_a_megabyte_pasted_into_a_prompt_is_cut_short(duel, marked):
    first, second = await duel.battle()
    await first.press("t")
    data = b"\x1b[200~" * marked + b"paste\r" * 175_000 + b"\x1b[201~" * marked
    before = len(first.output), len(second.output)
    for start in range(0, len(data), 32768):
        first.send(data[start : start + 32768])
    await first.sees("paste paste")
    assert len(first.output) - before[0] < 1000
    assert len(second.output) == before[1]
    await first.until(lambda: first.send("x\r") or handle_of(first).view.chat)
    assert len(handle_of(first).view.chat[0].text) <= 200
    assert not duel.view().events


async def by_the_menu(duel, client):
    await duel.press(client, "escape", "r", "y")
    await duel.press(client, "q", "escape")
    await client.press("q")


async def by_ctrl_c(duel, client):
    await client.press("t", "\x1b[200~unfinished", "ctrl+c")


async def by_a_server_stop(duel, client):
    duel.screens.world.backend.end_sessions()


async def by_the_end_of_input(duel, client):
    client.listener.input_ended()


@pytest.mark.parametrize("leave", [by_the_menu, by_ctrl_c, by_a_server_stop, by_the_end_of_input])
async def test_leaving_switches_every_mode_off(duel, leave):
    first, _ = await duel.battle()
    assert modes_left_on(first.output)
    await leave(duel, first)
    await first.task
    assert modes_left_on(first.output) == []
    assert re.findall(rb"\x1b\[[0-9;]*m", first.output)[-1] == b"\x1b[0m"
    assert first.session.end_reason


@pytest.mark.parametrize("method", ["take_key_directly", "draw", "follow_view"])
async def test_a_crash_ends_one_connection_with_an_apology(
    duel, monkeypatch, caplog, capsys, method
):
    first, second = await duel.battle()
    sound = getattr(BattleshipPanel, method)

    def faulty(panel, *arguments):
        secret = panel.view.setups[0]
        if secret:
            raise RuntimeError("sprung a leak")
        return sound(panel, *arguments)

    monkeypatch.setattr(BattleshipPanel, method, faulty)
    fleet = duel.view().setups[0]
    await duel.press(first, "enter")
    if method == "draw":
        first.listener.resized(100, 30)  # A miss draws only its own square.
    await first.task
    duel.screens.clients.remove(first)
    assert first.session.end_reason == APOLOGY
    assert modes_left_on(first.output) == []
    assert "sprung a leak" in caplog.text
    assert fleet not in caplog.text
    assert b"leak" not in first.output
    assert capsys.readouterr() == ("", "")
    await second.sees("is disconnected")


async def test_the_stray_end_of_a_paste_is_not_typed(duel):
    first, _ = await duel.battle()
    await duel.press(first, b"b2\r" * 200 + b"\x1b[201~")
    assert not duel.view().events
