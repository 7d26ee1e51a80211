"""Two matches that differ only in a hidden set-up show the same characters and colours."""

import pytest

from sshgame.games import GAMES, Square
from sshgame.games.flagship.board import FLEET_VALUES, HOME_SQUARES
from tests.support.screen import SIZES, Client
from tests.support.screen_matches import GAME_NAMES, Duel, handle_of, keys_for
from tests.support.screen_players import Screens

# The shots below sink the destroyer, and hit a battleship that lies either way.
FLEETS = ["place A1-E1 A9-D9 J8-J10 E5-F5", "place A1-A5 G10-J10 C7-C9 E5-F5"]
SHOTS = ["A1", "E5", "F5", "G1", "H1", "I1", "J1", "G2", "H2", "I2", "J2", "G3", "H3", "I3"]
SAILS = ["move A3 A4", "move H6 H5", "attack A4 A5 A6", "move H5 H4", "move B3 B4"]


def deployment(seat, values):
    squares = HOME_SQUARES[seat][::-1] if seat == 0 else HOME_SQUARES[seat]
    return "place " + " ".join(f"{at}={value}" for at, value in zip(squares, values, strict=False))


def script(game, variant):
    """Both set-ups, and then the moves, in turn."""
    if game == "flagship":
        # Only the ship on A6 is ever announced.
        rest = FLEET_VALUES[1:][:: 1 if variant else -1]
        return [deployment(0, FLEET_VALUES), deployment(1, (FLEET_VALUES[0], *rest)), *SAILS]
    if game == "battleship":
        volleys = [f"fire {shot}" for shot in SHOTS[:5] for _ in range(2)]
    else:
        volleys = ["fire " + " ".join(SHOTS[:7])] * 2 + ["fire " + " ".join(SHOTS[7:13])]
    return [FLEETS[0], FLEETS[variant], *volleys]


async def film(folder, game, variant, size):
    """What the player, a spectator and the owner of the secret see after each step."""
    frames = []
    async with Screens(folder) as screens:
        duel = Duel(screens)
        player, owner = await duel.begin(game, clients=[Client(size), Client(size)])
        watcher = await screens.connect("Mary", Client(size), watch=handle_of(player).id)
        for step, text in enumerate(script(game, variant)):
            client, view = duel.seats[step % 2], duel.view(step % 2)
            if step < 2 or client is owner:
                await handle_of(client).move(text)
            else:
                await duel.press(client, *keys_for(view, GAMES[game].parse(text)))
            assert handle_of(player).view.seq == step + 1
            await watcher.until(
                lambda: not handle_of(watcher).view.seq - watcher.listener.top.seen.seq
            )
            await screens.settle()
            await player.press(str(Square(step % 8, 6)), "tab", ".")
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press(",", "left")
    return list(zip(*frames, strict=True))


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
@pytest.mark.parametrize("game", GAME_NAMES)
async def test_the_hidden_set_up_changes_nothing_on_screen(tmp_path, game, size):
    one, other = [await film(tmp_path / str(variant), game, variant, size) for variant in (0, 1)]
    player, watcher, owner = (a == b for a, b in zip(one, other, strict=True))
    assert player
    assert watcher
    assert not owner
