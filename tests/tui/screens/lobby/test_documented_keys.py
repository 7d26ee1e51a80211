"""Every key that the manual of 1.1.0 shows outside a match still reaches what it did."""

import pytest

from tests.support.tui.history import rivals
from tests.support.tui.lobby import seek_as

KEYS = [
    ("enter", "Looking for an opponent"),
    ("enter enter", "Cadet (computer)"),
    ("enter w", "only what both players know"),
    ("enter x", "Learn by playing"),
    ("right enter", "Salvo, 10+20"),
    ("left enter", "Flagship, 10+5"),
    ("1", "Place your fleet"),
    ("tab enter", "Place your fleet"),
    ("c enter", "Cadet (computer)"),
    ("c space", "Commodore"),
    ("f enter", "Send a friend this line"),
    ("f enter y", "Copied"),
    ("f right enter gr tab enter", "Waiting for Grace"),
    ("d", "Nobody has a time"),
    ("v", "No arena or league"),
    ("e", "Enter a code"),
    ("o up", "5 minutes each"),
    ("g", "Coach"),
    ("t @gr tab enter", "Ada: @grace"),
    ("m gr enter", "You have won 2"),
    ("n n", "What others see"),
    ("n e", "Enter a code"),
    ("w c", "The room's code"),
    ("s", "Play Drake"),
    ("s n enter", "1 day a move"),
    ("b", "Ada (you)"),
    ("b b", "Admiral (computer)"),
    ("b f grace enter p", "Report Grace"),
    ("r enter", "Where ships could be"),
    ("r v", "Luck:"),
    ("r i", "The match's id"),
    ("p", "2 won  0 drawn  1 lost"),
    ("a", "Notifications"),
    ("a a", "Link a key"),
    ("?", "The aim"),
]


@pytest.mark.parametrize(("keys", "shown"), KEYS, ids=[keys for keys, _ in KEYS])
async def test_from_the_lobby(screens, keys, shown):
    await rivals(screens.world, 3)
    await seek_as(screens.world, "Drake", "salvo", "3d")
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys.split())
    await ada.sees(shown)


async def test_q_quits(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "q")
    assert ada.session.end_reason == "Thanks for playing."
