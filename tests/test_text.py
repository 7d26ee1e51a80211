import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sshgame.text import sanitize


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mred\x9b0m", "?[31mred?0m"),
        ("[bold [/", "[bold [/"),
        ("a\u202eb\u200bc", "abc"),
        (" one\r\ntwo\u2028three\u3164", "one two three"),
        ("e\u0301 海戦 🚢", "é 海戦 🚢"),
        ("x" + "\u0334" * 50, "x\u0334\u0334"),
        ("👍🏽❤️", "👍❤"),
        ("\x00\ud800", "??"),
    ],
)
def test_text_stays_text(typed, shown):
    assert sanitize(typed) == shown


@given(st.text(st.characters()))
def test_no_control_or_format_character_survives(typed):
    assert not {unicodedata.category(c) for c in sanitize(typed)} & {"Cc", "Cf", "Cs", "Zl", "Zp"}
