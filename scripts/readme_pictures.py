"""Makes the README's pictures, from real matches on in-memory terminals.

Run it from the checkout, with the `dev` extra installed: python -m scripts.readme_pictures
"""

import asyncio
import tempfile
from pathlib import Path

from scripts.picture import draw_screen
from sshgame.backend.accounts.player import Preferences
from sshgame.backend.talk.talk import Talk
from sshgame.games import GAMES
from tests.support.server import ROOT
from tests.support.tui.client import Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.games import DRIVERS
from tests.support.tui.screens import Screens

FOLDER = ROOT / "docs" / "pictures"
SIZE = (140, 40)


def save(client: Client, name: str) -> None:
    path = FOLDER / f"{name}.png"
    draw_screen(client.screen).save(path, optimize=True)
    print(path)


async def picture_match(screens: Screens, game: str) -> None:
    duel = Duel(screens)
    first, second = await duel.battle(game, clients=[Client(SIZE), Client(SIZE)])
    await first.session.account.set_preferences(Preferences(motion=False))
    await handle_of(second).say("Good luck!")
    await handle_of(first).say("You too.")
    await duel.play(DRIVERS[game].mid_game)
    await handle_of(second).say("Nice shot!")
    await duel.press(first, *DRIVERS[game].plans(duel.view(), duel.next_move()[1]))
    await first.loses_sight_of("The battle begins")
    save(first, game)


async def picture_lobby(screens: Screens) -> None:
    world = screens.world
    players = [await world.enter(name) for name in ("Grace", "Drake", "Anne", "Mary")]
    await world.pair(*players[:2], "flagship")
    await players[2].lobby.seek(world.backend.match_config("battleship"))
    await players[3].lobby.seek(world.backend.match_config("salvo", None, "3d"))
    await players[3].use(Talk).say("Anyone for a slow game of Salvo?")
    await players[0].use(Talk).say("After this one. Shall we have an arena on Friday?")
    ada = await screens.connect("Ada", Client(SIZE))
    await ada.sees("Friday")
    save(ada, "lobby")


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        async with Screens(Path(name) / "lobby") as screens:
            await picture_lobby(screens)
        for game in GAMES:
            async with Screens(Path(name) / game) as screens:
                await picture_match(screens, game)


if __name__ == "__main__":
    asyncio.run(main())
