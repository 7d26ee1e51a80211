"""What real terminals, keyboards and input methods send."""

import pytest

from tests.support.tui.client import Client
from tests.support.tui.duel import Duel

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


async def typed_in_a_field(screens, *packets):
    ada = await screens.connect("Ada")
    await screens.press(ada, "t")
    await ada.press(*packets)
    return ada.listener.focused.value


@pytest.mark.parametrize("space", ["\u3000", "\u00a0", "\u202f"])
async def test_every_kind_of_space_is_typed(screens, space):
    assert await typed_in_a_field(screens, f"海{space}戦") == "海 戦"


@pytest.mark.parametrize("placeholder", ["\u202f", "\u00a0", "\u200b", "\u200c", "\ufeff"])
async def test_an_input_method_may_type_a_placeholder_and_rub_it_out(screens, placeholder):
    assert await typed_in_a_field(screens, "Vie", f"{placeholder}\x7f\x7fệ", "t") == "Việt"


@pytest.mark.parametrize("emoji", [FAMILY, "👍🏽", "❤\ufe0f", "🇳🇴", "1\ufe0f\u20e3", SCOTLAND])
async def test_one_key_crosses_or_removes_a_whole_emoji(screens, emoji):
    keys = ["backspace", "left", "b", "right", "c", "left", "left", "left", "left", "delete"]
    assert await typed_in_a_field(screens, "a" + emoji * 4, *keys) == f"a{emoji}b{emoji}c"


async def test_backspace_takes_an_accent_off_its_letter(screens):
    assert await typed_in_a_field(screens, "e\u0301", "backspace") == "e"


@pytest.mark.parametrize(
    "stray",
    ["\x1b[<0;310;5M\x1b[<0;310;5m", "\x1b[<64;310;5M", "\x1b[<0;5;101M", "\x1b[3$", "\x1bP"],
    ids=["click", "wheel", "press", "shift+delete", "alt+shift+p"],
)
async def test_no_stray_input_leaves_a_match_deaf(screens, stray):
    first, _ = await Duel(screens).battle(clients=[Client((320, 30)), Client((320, 30))])
    first.send(stray)
    await first.press("b7", "enter")
    await first.sees("You fired at B7")


async def test_a_release_with_no_press_is_no_click(screens):
    ada = await screens.connect("Ada")
    x, y = ada.find("Quick match")
    await ada.click(x, y)
    await screens.press(ada, "escape")
    await ada.press(f"\x1b[<0;{x + 1};{y + 1}m")
    assert not ada.session.seeks


async def test_a_phone_that_is_too_small_is_told_of_plain_mode_and_may_quit(screens):
    phone = await screens.connect("Ada", Client((46, 19)))
    assert phone.session.ssh_command("plain") in " ".join(phone.text.split())
    await phone.press("enter")
    assert not phone.session.seeks
    phone.send("q")
    await phone.task


@pytest.mark.parametrize(
    ("answer", "depth"),
    [
        ("\x1bP1$r0;48:2::1:2:3m\x1b\\", "truecolor"),
        ("\x1bP1$r0;48;2;1;2;3m\x1b\\", "truecolor"),
        ("\x1bP1$r48:2:1:2:3m\x1b\\", "truecolor"),
        ("\x1bP0$r\x1b\\\x1bP1+r5463\x1b\\", "truecolor"),
        ("\x1bP1$r0;48:5:16m\x1b\\\x1bP0+r5463\x1b\\", "256"),
        ("\x1bP1$r0m\x1b\\", "256"),
    ],
)
async def test_the_terminal_is_asked_for_24_bit_colour_and_its_answer_is_no_key(
    screens, answer, depth
):
    ada = await screens.connect("Ada", Client(look="256"))
    assert b"\x1bP$qm" in ada.output and "Quick match" in ada.text
    before, text = len(ada.output), ada.text
    await ada.press(*answer)
    assert ada.text == text and b"\x1b[2J" not in ada.output[before:]
    assert ada.cells == (await screens.connect("Ada", Client(look=depth))).cells


@pytest.mark.parametrize("term", ["screen-256color", "linux", "vt100", "xterm-kitty", "xterm-mono"])
async def test_a_terminal_is_not_asked_where_the_answer_could_not_count(screens, term):
    assert b"\x1bP" not in (await screens.connect("Ada", Client(term=term))).output
