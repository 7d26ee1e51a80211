from itertools import islice

import pytest

from sshgame.games import SEATS, Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import FLEETS
from sshgame.tui.games.flagship.tiles import flagship_tiles
from sshgame.tui.games.shooting.tiles import certain_wrecks, waters_tiles
from tests.support.games import SHOOTING_GAMES
from tests.tui.board.positions import views_of


def last_move(tiles):
    return {square for square, tile in tiles.items() if tile.in_last_move}


@pytest.mark.parametrize("game", SHOOTING_GAMES)
@pytest.mark.parametrize("seat", [0, None])
def test_each_board_marks_the_last_shots_at_it(game, seat):
    for view in views_of(game, seat=seat):
        # Salvo's hidden waters have tiles of their own.
        for owner in [each for each in SEATS if view.layouts[each] or game != "salvo"]:
            volleys = [volley for volley in view.events if volley.seat != owner]
            last = volleys[-1].shots if volleys else ()
            assert last_move(waters_tiles(view, owner)) == set(last)


@pytest.mark.parametrize("bottom", SEATS)
def test_flagship_marks_the_start_the_end_and_the_target(bottom):
    sunk = 0
    for view in islice(views_of("flagship", seat=bottom), 80):
        move, tiles = view.events[-1], flagship_tiles(view, bottom)
        expected = {move.start, move.end}
        if attack := move.attack:
            expected.add(attack.target)
            values = {move.end: attack.attacker, attack.target: attack.defender}
            for square in attack.removed:
                assert (tiles[square].text, tiles[square].paint) == (str(values[square]), "wreck")
                sunk += 1
        assert last_move(tiles) == expected
    assert sunk > 5


@pytest.mark.parametrize("bottom", SEATS)
def test_the_arrow_points_from_the_start_to_the_end_on_the_screen(bottom):
    arrows = ("↖↑↗", "← →", "↙↓↘")
    for view in islice(views_of("flagship", seat=bottom), 80):
        move = view.events[-1]
        up_the_board = move.end.row - move.start.row
        row = 1 - up_the_board if bottom == 0 else 1 + up_the_board
        expected = arrows[row][1 + move.end.column - move.start.column]
        assert flagship_tiles(view, bottom)[move.start].text == expected


def test_unknown_ships_are_all_alike():
    view = next(views_of("flagship"))
    tiles = flagship_tiles(view, 0)
    enemies = [tiles[square] for square, piece in view.board.items() if piece.seat == 1]
    assert len(enemies) == 20
    assert len(set(enemies)) == 1


def test_a_wreck_is_drawn_only_where_it_certainly_lies():
    def shots(*squares, sinking):
        hits = [Shot(0, Square(*square), "hit") for square in squares[:-1]]
        return [*hits, Shot(0, Square(*squares[-1]), "sunk", sinking)]

    fleet, corner = FLEETS["classic"], shots((1, 0), (0, 1), (0, 0), sinking="destroyer")
    assert [len(placements) for placements in certain_wrecks(fleet, corner)] == [2]
    # The submarine then takes one of the two squares, which settles the destroyer.
    later = certain_wrecks(fleet, corner + shots((2, 0), (3, 0), sinking="submarine"))
    assert later[0] == {(Square(0, 0), Square(0, 1))}


def test_a_sunk_ship_burns_until_the_next_shot_at_its_waters():
    burnt = 0
    for view in views_of("battleship"):
        shots = [shot for shot in view.events if shot.seat == 1]
        paints = {tile.paint for tile in waters_tiles(view, 0).values()}
        assert ("ablaze" in paints) == bool(shots and shots[-1].ship)
        burnt += "ablaze" in paints
    assert burnt
