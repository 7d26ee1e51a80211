"""Two matches that differ only in a hidden set-up show the same characters and colours."""

import pytest

from sshgame.games import GAMES, Square
from tests.support.computer import fleet_in_rows
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.games import DRIVERS, keys_for
from tests.support.tui.screens import Screens


async def film(folder, game, variant, size):
    """What the player, a spectator and the owner of the secret see after each step."""
    frames = []
    async with Screens(folder) as screens:
        duel = Duel(screens)
        player, owner = await duel.begin(game, clients=[Client(size), Client(size)])
        await owner.resize(80, 24)
        watcher = await screens.connect("Mary", Client(size), watch=handle_of(player).id)
        for step, text in enumerate(DRIVERS[game].secret_script(variant)):
            client, view = duel.seats[step % 2], duel.view(step % 2)
            if step < 2 or client is owner:
                await handle_of(client).move(text)
            else:
                await duel.press(client, *keys_for(view, GAMES[game].parse(text)))
            assert handle_of(player).view.seq == step + 1
            await watcher.until(
                lambda: not handle_of(watcher).view.seq - watcher.listener.screen.view.seq
            )
            await screens.settle()
            await player.press(str(Square(step % 8, 6)), "tab", ".")
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press(",", "tab", "b1p", "c3x")
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press("b7", "p")
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press("1", ".")
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press("left")
        # The list of moves, the chat, the menu and the help.
        for key in "otm?":
            for client in (player, watcher):
                await client.press(key)
            frames.append([client.cells for client in (player, watcher, owner)])
            await player.press("escape")
    return list(zip(*frames, strict=True))


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
@pytest.mark.parametrize("game", GAMES)
async def test_the_hidden_set_up_changes_nothing_on_screen(tmp_path, game, size):
    one, other = [await film(tmp_path / str(variant), game, variant, size) for variant in (0, 1)]
    player, watcher, owner = (a == b for a, b in zip(one, other, strict=True))
    assert player
    assert watcher
    assert not owner


async def film_with_orders(folder, unfired):
    """What the opponent, a spectator and the owner see. Both fire one order."""
    async with Screens(folder) as screens:
        duel = Duel(screens)
        player, owner = await duel.begin(clock="1d")
        for client in (player, owner):
            await handle_of(client).move(fleet_in_rows(1))
        watcher = await screens.connect("Mary", watch=handle_of(player).id)
        frames = []
        for client, keys in ((owner, ["j9", "space", *unfired]), (player, ["e5", "enter"])):
            await client.sees("Enemy waters")
            await client.loses_sight_of("The battle begins")
            await duel.press(client, *keys)
        await watcher.sees("fired at J9")
        assert len(handle_of(owner).view.orders) == unfired.count("space")
        for key in ("tab", "o", "m", "escape", "?"):
            frames.append([client.cells for client in (player, watcher, owner)])
            for client in (player, watcher):
                await client.press(key)
    return list(zip(*frames, strict=True))


async def test_unfired_orders_change_nothing_on_another_screen(tmp_path):
    one = await film_with_orders(tmp_path / "0", [])
    other = await film_with_orders(tmp_path / "1", ["a1", "space", "c8", "space"])
    assert [a == b for a, b in zip(one, other, strict=True)] == [True, True, False]
