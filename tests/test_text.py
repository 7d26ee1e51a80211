import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sshgame.text import sanitize

JOINER = "\u200d"
FAMILY = JOINER.join("👨👩👧👦")
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WHOLE = [
    "สวัสดี",
    "ที่นี่",
    "किताब",
    "क्\u200dष",
    "ශ්\u200dරී",
    "می\u200cخواهم",
    "བསྒྲུབས",
    unicodedata.normalize("NFC", "בְּרֵאשִׁ֖ית"),
    "Tiếng Việt",
    FAMILY,
    f"👩🏽{JOINER}🚀",
    f"👩🏻{JOINER}❤\ufe0f{JOINER}💋{JOINER}👨🏿",
    f"🏴{JOINER}☠\ufe0f",
    f"🏳\ufe0f{JOINER}🌈",
    "👍🏽❤\ufe0f",
    "🇹🇭🇮🇳",
    SCOTLAND,
    "7\ufe0f\u20e3",
]


@pytest.mark.parametrize("text", WHOLE)
def test_scripts_and_emoji_are_kept_whole(text):
    assert sanitize(text) == text
    assert sanitize(f"\u202e{text}\u200b {text}") == f"{text} {text}"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mred\x9b0m", "?[31mred?0m"),
        ("[bold [/", "[bold [/"),
        ("a\u202eb\u200bc", "abc"),
        (" one\r\ntwo\u2028three\u3164", "one two three"),
        ("e\u0301 海戦 🚢", "é 海戦 🚢"),
        ("x" + "\u0334" * 50, "x\u0334\u0334"),
        ("ก" + "\u0e49" * 50, "ก\u0e49"),
        ("ก\u0e34\u0e35\u0e36\u0e37\u0e47\u0e48", "ก\u0e34\u0e35\u0e36\u0e37"),
        ("\x00\ud800", "??"),
        (f"{JOINER}a{JOINER}b\u200cc{JOINER}", "abc"),
        (f"🚢{JOINER} 🚢{JOINER}{JOINER}🚢{JOINER}a", "🚢 🚢🚢a"),
        (f"क्{JOINER}{JOINER}\u200cष", f"क्{JOINER}ष"),
        (f"{FAMILY}{JOINER}{FAMILY}", FAMILY * 2),
        ("a\ufe0f\u034f🏽\u20e3 ❤\ufe0f\ufe0f 👍🏽🏽", "a ❤\ufe0f 👍🏽"),
        ("🏴\U000e0068\U000e0069\U000e007f", "🏴"),
        ("\u0301\u0e49 \ufe0f", ""),
    ],
)
def test_text_stays_text(typed, shown):
    assert sanitize(typed) == shown


AWKWARD = st.sampled_from(sorted(set("".join(WHOLE) + "\u202e\u200b\u0301 ")))


@given(st.text(st.characters() | AWKWARD))
def test_no_control_or_format_character_survives_except_inside_what_it_joins(typed):
    shown = sanitize(typed).replace(SCOTLAND, "🏴")
    for position, character in enumerate(shown):
        if character in "\u200c\u200d":
            assert position > 0 and shown[position - 1] not in " \u200c\u200d"
        else:
            assert unicodedata.category(character) not in {"Cc", "Cf", "Cs", "Zl", "Zp"}


@given(st.text(st.sampled_from(f"ab 7{JOINER}\u200c\ufe0f🏽")))
def test_joiners_and_selectors_never_survive_among_latin_letters(typed):
    assert sanitize(typed).isascii()
