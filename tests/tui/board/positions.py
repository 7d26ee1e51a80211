"""Views of seeded matches, and every kind of tile that a game can show."""

from random import Random

from sshgame.games import GAMES, SEATS, Phase, Square
from sshgame.games.flagship.board import RANKS, Piece
from sshgame.games.squares import all_squares
from sshgame.tui.board.tile import AIM, HIT, MISS, MISSED, STRUCK, SUNK, Tile, as_last_move
from sshgame.tui.games.flagship.ships import WRECK
from sshgame.tui.games.flagship.tiles import as_picked, piece_tile
from sshgame.tui.games.shooting.tiles import hull_tiles, with_heat

LYING = tuple(Square(column, 0) for column in range(3))
UPRIGHT = tuple(Square(0, row) for row in range(3))


def views_of(name, seed=1, seat=0, options=None):
    """Yield one seat's view after each move of a random match that leans to attacks."""
    game, random = GAMES[name], Random(seed)
    state = game.start(options or {})
    for placing in SEATS:
        state = game.apply(state, placing, game.random_setup(state.options, placing, random))
    while game.phase(state) is Phase.PLAY:
        mover = game.to_move(state)[0]
        view = game.view(state, mover)
        moves = [game.random_move(view, random) for _ in range(6)]
        if name == "flagship":
            forward = -1 if mover else 1
            moves.sort(key=lambda move: (move.attacks, (move.end.row - move.start.row) * forward))
        state = game.apply(state, mover, moves[-1])
        yield game.view(state, seat)


def shooting_states():
    """One tile for each thing that a square can mean in Battleship or Salvo."""
    states = {
        "open": Tile(),
        "miss": MISSED,
        "hit": STRUCK,
        "wreck": Tile(SUNK, "wreck"),
        "marked": Tile(AIM, "blaze"),
        "pencilled": Tile("b"),
    }
    for number in (2, 12):
        states[f"round {number}"] = Tile(str(number), "shot")
        states[f"round {number} hit"] = Tile(f"{number}{HIT}", "sea", "burst", "fire")
    ramp = with_heat({}, dict(zip(all_squares(10), range(6), strict=False)))
    return states | {tile.ground: tile for tile in ramp.values()}


def hull_states():
    kinds = (("B", "hull"), ("!", "blaze"), (HIT, "fire"), (SUNK, "wreck"))
    return {
        f"{paint} {tile.hull}": tile
        for text, paint in kinds
        for placement in (LYING, UPRIGHT)
        for tile in hull_tiles(placement, text, paint).values()
    }


def flagship_states():
    states = {
        "open": Tile(),
        "reachable": Tile(MISS, "lit"),
        "attack from here": Tile(AIM, "blaze"),
        "start": Tile("↗"),
        "sunk 3": Tile("3", hull="down", paint="wreck", silhouette=WRECK),
        "sunk 10": Tile("10", hull="down", paint="wreck", silhouette=WRECK),
    }
    for seat in SEATS:
        states[f"{seat} unknown"] = piece_tile(Piece(seat, None, Square(0, 0)), 0)
        for value in RANKS:
            for announced in (False, True):
                tile = piece_tile(Piece(seat, value, Square(0, 0), announced), 0)
                states[f"{seat} {tile.text}"] = tile
    return states


def in_each_frame(tile):
    return (
        tile,
        tile._replace(frame="cursor"),
        as_picked(tile) if tile.silhouette else tile._replace(frame="picked"),
        tile._replace(frame="resting"),
        as_last_move(tile),
        as_last_move(tile)._replace(frame="cursor"),
    )
