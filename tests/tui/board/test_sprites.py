from collections import defaultdict
from functools import cache

import pytest

from sshgame.games import Square
from sshgame.tui.board import SILHOUETTE_SCALES, SMALL, STANDARD_SCALES
from sshgame.tui.board.picture import is_drawing
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import OPEN, Tile, as_last_move
from sshgame.tui.drawing.cells import to_cells
from sshgame.tui.drawing.inks import INKS
from sshgame.tui.games.shooting.tiles import hull_tiles
from sshgame.tui.host.output.ascii import to_ascii
from sshgame.tui.themes import PALETTES
from tests.tui.board.positions import (
    LYING,
    UPRIGHT,
    flagship_states,
    hull_states,
    in_each_frame,
    shooting_states,
)
from tests.tui.themes.vision import contrast, shown

BOARDS = {
    **{f"shooting-{s.columns}x{s.rows}": (shooting_states(), s) for s in STANDARD_SCALES},
    **{f"hulls-{s.columns}x{s.rows}": (hull_states(), s) for s in STANDARD_SCALES},
    **{f"flagship-{s.columns}x{s.rows}": (flagship_states(), s) for s in SILHOUETTE_SCALES},
}
each_board = pytest.mark.parametrize(("states", "scale"), BOARDS.values(), ids=BOARDS)
with_and_without_shapes = pytest.mark.parametrize("shapes", [True, False])
# Hatches on a deck are ornament.
ORNAMENT = "▪"


def glyphs(tile, scale, shapes):
    return "\n".join(row for row, _ in sprite(tile, scale, shapes, True))


def cells(tile, scale, shapes, dark=True):
    for row, codes in sprite(tile, scale, shapes, dark):
        for glyph, code in zip(row, codes, strict=True):
            yield glyph, INKS[code]


def without_colour(tile, scale):
    """What is left on the plainest terminal: ASCII, and lines under it."""
    return tuple((to_ascii(glyph), ink.underline) for glyph, ink in cells(tile, scale, False))


def alike(pictures):
    names = defaultdict(list)
    for name, picture in pictures.items():
        names[picture].append(name)
    return [group for group in names.values() if len(group) > 1]


@cache
def lettering():
    """Each pair of colours in which a glyph is to be read, with a tile that shows it."""
    pairs = {}
    for states, scale in BOARDS.values():
        for tile in [framed for state in states.values() for framed in in_each_frame(state)]:
            for shapes, dark in ((True, True), (True, False), (False, True), (False, False)):
                for glyph, ink in cells(tile, scale, shapes, dark):
                    if glyph != ORNAMENT and (not is_drawing(glyph) or glyph in tile.text.strip()):
                        pairs[ink.fg, ink.bg] = tile
    return pairs


@each_board
@with_and_without_shapes
def test_a_sprite_fills_its_square_with_known_glyphs_and_colours(states, scale, shapes):
    for tile in [framed for state in states.values() for framed in in_each_frame(state)]:
        rows = sprite(tile, scale, shapes, True)
        assert [(len(row), len(inks)) for row, inks in rows] == [(scale.columns,) * 2] * scale.rows
        for row, _ in rows:
            assert isinstance(to_cells(row), str)
            assert to_ascii(row).count("?") == row.count("?")
        used = {name for _, ink in cells(tile, scale, shapes) for name in (ink.fg, ink.bg)}
        assert used <= set(PALETTES["dark"].colours)


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
@pytest.mark.parametrize(("depth", "least"), [("truecolor", 4.5), ("256", 4.5), ("16", 3.5)])
def test_all_lettering_stands_out(palette, depth, least):
    ratios = {
        (fg, bg): contrast(shown(palette, fg, depth), shown(palette, bg, depth))
        for fg, bg in lettering()
    }
    assert len(ratios) > 20
    assert {pair: round(ratio, 2) for pair, ratio in ratios.items() if ratio < least} == {}


@each_board
def test_no_two_states_look_alike_without_colour(states, scale):
    assert alike({name: without_colour(tile, scale) for name, tile in states.items()}) == []


@each_board
def test_each_frame_shows_without_colour(states, scale):
    for tile in states.values():
        plain, *framed = [without_colour(each, scale) for each in in_each_frame(tile)]
        assert plain not in framed, tile


@each_board
@with_and_without_shapes
def test_no_frame_hides_the_text_or_the_side(states, scale, shapes):
    for state in states.values():
        text = "." if state.text == OPEN and not shapes else state.text
        for tile in in_each_frame(state):
            assert text in glyphs(tile, scale, shapes), tile
            if tile.silhouette and (scale.rows > 1 or tile.frame == "cursor"):
                assert {"up": "▴", "down": "▾"}[tile.hull] in glyphs(tile, scale, shapes), tile


@each_board
@with_and_without_shapes
def test_the_last_move_has_a_colour_of_its_own(states, scale, shapes):
    for tile in states.values():
        assert "last" not in {ink.bg for _, ink in cells(tile, scale, shapes)}
        for frame in ("last", "target"):
            marked = cells(as_last_move(tile, frame), scale, shapes)
            backgrounds = [ink.bg for _, ink in marked]
            assert backgrounds.count("last") >= len(backgrounds) / 4, tile


@each_board
@with_and_without_shapes
def test_the_last_move_still_shows_under_the_cursor(states, scale, shapes):
    for tile in [tile for tile in states.values() if len(tile.text) == 1]:
        plain = sprite(tile._replace(frame="cursor"), scale, shapes, True)
        assert sprite(as_last_move(tile)._replace(frame="cursor"), scale, shapes, True) != plain


def test_taking_the_frame_off_takes_off_the_last_moves_colour():
    unmarked = as_last_move(Tile())._replace(frame="")
    assert sprite(unmarked, SMALL, True, True) == sprite(Tile(), SMALL, True, True)


@pytest.mark.parametrize("scale", STANDARD_SCALES)
@pytest.mark.parametrize("placement", [LYING, UPRIGHT])
@pytest.mark.parametrize(("text", "paint"), [("B", "hull"), ("✕", "fire"), ("░", "wreck")])
@with_and_without_shapes
def test_ships_end_to_end_are_parted_by_bow_and_stern(scale, placement, text, paint, shapes):
    tiles = hull_tiles(placement, text, paint).values()
    assert len({glyphs(tile, scale, shapes) for tile in tiles}) == 3


@pytest.mark.parametrize("placement", [LYING, UPRIGHT])
def test_small_ships_side_by_side_have_water_between_them(placement):
    for tile in hull_tiles(placement, "B").values():
        assert [ink.bg for _, ink in cells(tile, SMALL, True)] == ["sea", "hull", "sea"]


@with_and_without_shapes
def test_a_small_ships_letter_is_in_the_middle_cell(shapes):
    tiles = hull_tiles(LYING, "B") | hull_tiles([Square(5, row) for row in range(3)], "B")
    for tile in [framed for state in tiles.values() for framed in in_each_frame(state)]:
        assert glyphs(tile, SMALL, shapes)[1] == "B"


@pytest.mark.parametrize("scale", SILHOUETTE_SCALES)
@with_and_without_shapes
def test_the_ships_that_decide_flagship_differ_by_more_than_their_numbers(scale, shapes):
    states = flagship_states()
    ships = {value: states[f"0 {value}"]._replace(text="", caption="") for value in (1, 2, 10)}
    for other in ("0 4", "0 8", "0 unknown"):
        every = ships | {other: states[other]._replace(text="")}
        assert alike({name: glyphs(tile, scale, shapes) for name, tile in every.items()}) == []


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_without_colour_no_ship_is_in_reverse_video_to_rival_the_last_move(palette):
    assert palette.colours["last"].reverses
    assert not [name for name in ("hull", "fire", "red", "blue") if palette.colours[name].reverses]
