import unicodedata

import pytest

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import FLEETS
from sshgame.tui.boards.waters import certain_wrecks
from tests.support.screen import SIZES, Client
from tests.support.screen_matches import GAME_NAMES

MOVES = {"battleship": 120, "salvo": 14, "flagship": 24}
# Shapes, frames and the dot that marks open sea say nothing by their colour.
SCENERY = set(" ∙░▪▐▗▖▝▘▟▙▜▛▴▾─│╭╮╰╯")


def luminance(colour):
    levels = (level / 255 for level in bytes.fromhex(colour))
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    return sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(cell):
    dark, light = sorted(map(luminance, (cell.fg, cell.bg)))
    return (light + 0.05) / (dark + 0.05)


async def busy_screens(duel, game, look):
    await duel.battle(game)
    await duel.play(MOVES[game])
    client = await duel.reconnect(0, Client(look=look))
    for size in SIZES:
        await client.resize(*size)
        await client.press("a1 ", "down", ".")
        yield client


@pytest.mark.parametrize("look", ["truecolor", "256"])
@pytest.mark.parametrize("game", GAME_NAMES)
async def test_every_cell_is_painted_and_its_text_stands_out(duel, game, look):
    async for client in busy_screens(duel, game, look):
        cells = {cell for row in client.cells for cell in row}
        assert not [cell for cell in cells if "default" in (cell.fg, cell.bg) or cell.blink]
        assert not [cell for cell in cells if cell.data not in SCENERY and contrast(cell) < 4.5]
        grid = client.listener.top.station.grid.squares
        drawn = {glyph for y in grid.line_range for glyph in client.lines[y][grid.x : grid.right]}
        assert not [glyph for glyph in drawn if unicodedata.east_asian_width(glyph)[0] != "N"]


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_without_colour_the_terminals_own_are_kept(duel, game):
    async for client in busy_screens(duel, game, "none"):
        assert {(cell.fg, cell.bg) for row in client.cells for cell in row} == {("default",) * 2}


def test_a_wreck_is_drawn_only_where_it_certainly_lies():
    def shots(*squares, sinking):
        hits = [Shot(0, Square(*square), "hit") for square in squares[:-1]]
        return [*hits, Shot(0, Square(*squares[-1]), "sunk", sinking)]

    fleet, corner = FLEETS["classic"], shots((1, 0), (0, 1), (0, 0), sinking="destroyer")
    assert [len(placements) for placements in certain_wrecks(fleet, corner)] == [2]
    # The submarine then takes one of the two squares, which settles the destroyer.
    later = certain_wrecks(fleet, corner + shots((2, 0), (3, 0), sinking="submarine"))
    assert later[0] == {(Square(0, 0), Square(0, 1))}
