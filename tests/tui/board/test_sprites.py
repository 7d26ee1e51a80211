from collections import defaultdict
from functools import cache

import pytest

from sshgame.games import all_squares
from sshgame.tui.board import Grid, grid_size
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import (
    FLAT,
    HIT,
    MISSED,
    SILHOUETTE_SCALES,
    STANDARD_SCALES,
    STRUCK,
    SUNK,
    Tile,
    as_last_move,
)
from sshgame.tui.drawing import Canvas
from sshgame.tui.drawing.cells import to_cells
from sshgame.tui.drawing.inks import INKS
from sshgame.tui.games.flagship.ships import WRECK
from sshgame.tui.games.flagship.tiles import as_picked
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


def is_read(glyph, ink):
    """Blanks, blocks and the lines between squares are not."""
    return glyph != " " and not "─" <= glyph <= "▟" and ink.fg != "rule"


def glyphs(tile, scale, shapes):
    return "\n".join(row for row, _ in sprite(tile, scale, shapes))


def cells(tile, scale, shapes):
    for row, codes in sprite(tile, scale, shapes):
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
            for shapes in (True, False):
                for glyph, ink in cells(tile, scale, shapes):
                    if is_read(glyph, ink):
                        pairs[ink.fg, ink.bg] = tile
    return pairs


@each_board
@with_and_without_shapes
def test_a_sprite_fills_its_square_with_known_glyphs_and_colours(states, scale, shapes):
    for tile in [framed for state in states.values() for framed in in_each_frame(state)]:
        rows = sprite(tile, scale, shapes)
        assert [(len(row), len(inks)) for row, inks in rows] == [(scale.width,) * 2] * scale.height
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
    assert len(ratios) > 15
    assert {pair: round(ratio, 2) for pair, ratio in ratios.items() if ratio < least} == {}


@each_board
def test_no_two_states_look_alike_without_colour(states, scale):
    assert alike({name: without_colour(tile, scale) for name, tile in states.items()}) == []


@each_board
def test_each_frame_shows_without_colour(states, scale):
    for tile in states.values():
        plain, *framed = [without_colour(each, scale) for each in in_each_frame(tile)[:4]]
        assert plain not in framed, tile


@each_board
@with_and_without_shapes
def test_no_frame_hides_the_text(states, scale, shapes):
    for state in states.values():
        # Only the bow of a large ship bears its letter.
        text = "▪" if "▪" in glyphs(state, scale, shapes) else state.text
        for tile in in_each_frame(state):
            assert text in glyphs(tile, scale, shapes), tile


@pytest.mark.parametrize("scale", STANDARD_SCALES)
@pytest.mark.parametrize("tile", [MISSED, STRUCK, Tile("3", "shot")], ids=str)
def test_the_last_shot_shows_without_colour(scale, tile):
    assert without_colour(as_last_move(tile), scale) != without_colour(tile, scale)


@pytest.mark.parametrize("scale", STANDARD_SCALES)
def test_a_mark_is_in_the_very_middle_of_its_square(scale):
    rows = glyphs(MISSED, scale, True).split("\n")
    assert rows[len(rows) // 2].index(MISSED.text) * 2 + 1 == scale.width
    assert len(rows) % 2 == 1


@pytest.mark.parametrize("scale", [*STANDARD_SCALES, *SILHOUETTE_SCALES])
@pytest.mark.parametrize("flipped", [False, True])
def test_each_square_is_drawn_where_a_click_finds_it(scale, flipped):
    grid = Grid(1, 1, 8, scale, flipped)
    for square in all_squares(8)[::9]:
        canvas = Canvas(*(side + 1 for side in grid_size(8, scale)))
        grid.draw(canvas, {square: MISSED})
        y = next(y for y, row in enumerate(canvas.rows) if MISSED.text in row)
        assert grid.square_at(canvas.rows[y].index(MISSED.text), y) == square


@pytest.mark.parametrize("placement", [LYING, UPRIGHT])
@pytest.mark.parametrize("scale", STANDARD_SCALES)
@pytest.mark.parametrize(("text", "paint"), [("B", "hull"), (HIT, "fire"), (SUNK, "wreck")])
def test_without_colour_ships_end_to_end_are_parted_by_bow_and_stern(scale, placement, text, paint):
    tiles = hull_tiles(placement, text, paint).values()
    assert len({glyphs(tile, scale, False) for tile in tiles}) == 3


def test_a_ship_that_is_picked_up_stays_lit_under_the_cursor():
    ship = as_picked(flagship_states()["0 4"])._replace(frame="cursor")
    assert "sea" not in {ink.bg for _, ink in cells(ship, SILHOUETTE_SCALES[4], True)}


def test_pieces_of_one_row_are_parted_by_water_and_by_a_line():
    for name, tile in flagship_states().items():
        if tile.silhouette and name != "1 10!":
            *piece, last = (ink for _, ink in cells(tile, FLAT, True))
            assert all(ink.underline for ink in piece) and last.bg == "sea", name


@pytest.mark.parametrize("scale", SILHOUETTE_SCALES)
@with_and_without_shapes
def test_the_ships_that_decide_flagship_differ_by_more_than_their_numbers(scale, shapes):
    states = flagship_states()
    ships = {value: states[f"0 {value}"]._replace(text="", caption="") for value in (1, 2, 10)}
    for other in ("0 4", "0 8", "0 unknown"):
        every = ships | {other: states[other]._replace(text="")}
        assert alike({name: glyphs(tile, scale, shapes) for name, tile in every.items()}) == []


@pytest.mark.parametrize("scale", SILHOUETTE_SCALES)
def test_the_cursor_leaves_a_caption_whole_or_drops_it(scale):
    wreck = Tile("2", hull="down", caption="sunk", silhouette=WRECK, frame="cursor")
    last_row, _ = sprite(wreck, scale, True)[-1]
    assert "".join(filter(str.isalpha, last_row)) in ("", "sunk")
