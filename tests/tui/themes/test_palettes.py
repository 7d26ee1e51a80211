from itertools import combinations, pairwise, product

import pytest

from sshgame.tui.themes import PALETTES
from tests.tui.themes.vision import VISIONS, as_seen, contrast, difference, luminance, shown

DEPTHS = ("truecolor", "256", "16")
INTERFACE_TEXT = (
    *product(("text", "strong", "dim", "accent", "good", "bad"), ("page", "panel", "bar")),
    *product(("red", "blue"), ("page", "panel")),
    ("dark", "cursor"),
    ("dark", "chosen"),
)
# Colours that lie side by side on a board, and mean different things.
TOLD_APART = (
    *combinations(("sea", "last", "fire", "hull"), 2),
    *product(("sea",), ("cursor", "sight", "red", "blue", "wreck", "blaze", "lit", "shot")),
    *product(("red", "red_upper"), ("blue", "blue_upper")),
    *product(("spent",), ("red", "blue")),
    ("fire", "wreck"),
    ("shot", "fire"),
    ("good", "bad"),
)
each_palette = pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)


def test_there_are_four_themes():
    assert list(PALETTES) == ["dark", "light", "high-contrast", "colour-blind"]


@each_palette
def test_256_colours_avoid_the_16_that_users_redefine(palette):
    assert all(16 <= colour.of_256 <= 255 for colour in palette.colours.values())
    assert all(0 <= colour.of_16 <= 15 for colour in palette.colours.values())


@each_palette
@pytest.mark.parametrize("depth", DEPTHS)
def test_the_interfaces_text_stands_out(palette, depth):
    least = 7 if palette.name == "high-contrast" and depth != "16" else 4.5
    if depth == "16":
        least = 3.5
    ratios = {
        (fg, bg): contrast(shown(palette, fg, depth), shown(palette, bg, depth))
        for fg, bg in INTERFACE_TEXT
    }
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


def too_alike(palette, depth, vision, least):
    differences = {
        pair: difference(*[as_seen(shown(palette, name, depth), vision) for name in pair])
        for pair in TOLD_APART
    }
    return {pair: round(gap) for pair, gap in differences.items() if gap < least}


@each_palette
@pytest.mark.parametrize("depth", DEPTHS)
def test_states_differ_in_colour(palette, depth):
    assert too_alike(palette, depth, "typical", least=15) == {}


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("vision", VISIONS)
def test_states_differ_in_colour_to_the_colour_blind(depth, vision):
    assert too_alike(PALETTES["colour-blind"], depth, vision, least=20) == {}


def test_the_simulation_confuses_red_with_green():
    red, green = (200, 80, 40), (110, 140, 40)
    assert difference(red, green) > 50
    assert difference(as_seen(red, "deuteranopia"), as_seen(green, "deuteranopia")) < 15


@each_palette
@pytest.mark.parametrize("depth", ["truecolor", "256"])
def test_the_heat_map_runs_one_way_in_lightness(palette, depth):
    for vision in VISIONS if palette.name == "colour-blind" else ["typical"]:
        ramp = [luminance(as_seen(shown(palette, f"heat{n}", depth), vision)) for n in range(1, 6)]
        if not palette.dark:
            ramp.reverse()
        assert all(lower < higher for lower, higher in pairwise(ramp))
