"""Makes the README's pictures and its animation, from real matches on in-memory terminals.

They show what an ordinary `ssh` gets: 80x24, in 256 colours.
Run it from the checkout, with the `dev` extra installed: python -m scripts.readme_pictures
"""

import asyncio
import tempfile
from pathlib import Path

import pyte
from PIL import Image

from scripts.picture import draw_screen
from scripts.screen_pictures import SETTINGS, Script
from sshgame.backend.talk.talk import Talk
from sshgame.games import GAMES
from sshgame.tui.screens.match import boards
from tests.support.server import ROOT
from tests.support.tui.client import Client
from tests.support.tui.duel import Duel
from tests.support.tui.games import DRIVERS
from tests.support.tui.screens import Screens

FOLDER = ROOT / "docs" / "pictures"
SIZE = (80, 24)
FRAME_MS = 120
HOLD_MS = {"miss": 140, "hit": 400, "sunk": 900}


def commonest_colours(image: Image.Image, count: int) -> Image.Image:
    """A palette that keeps the terminal's own colours exact."""
    counted = sorted(image.getcolors(image.width * image.height), reverse=True)
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for _, colour in counted[:count] for level in colour])
    return palette


class Camera(Client):
    """Keeps each write as a frame of a film."""

    def __init__(self) -> None:
        super().__init__(SIZE, "256")
        self.frames_written: list[bytes] = []
        self.durations: list[int] = []

    def write(self, data: bytes) -> None:
        super().write(data)
        self.frames_written.append(data)
        self.durations.append(FRAME_MS)

    def hold(self, milliseconds: int) -> None:
        self.durations[-1] = milliseconds

    def save_film(self, path: Path, first: int) -> None:
        screen = pyte.Screen(*SIZE)
        stream, images = pyte.ByteStream(screen), []
        for index, data in enumerate(self.frames_written):
            stream.feed(data)
            if index >= first:
                images.append(draw_screen(screen))
        # With one palette for all, a frame stores only what has changed.
        samples = Image.new("RGB", (images[0].width, 3 * images[0].height))
        for row, index in enumerate((0, len(images) * 3 // 4, -1)):
            samples.paste(images[index], (0, row * images[0].height))
        palette = commonest_colours(samples, 64)
        start, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in images)
        start.save(path, save_all=True, append_images=rest, duration=self.durations[first:], loop=0)
        print(path)


def save(client: Client, name: str) -> None:
    path = FOLDER / f"{name}.png"
    image = draw_screen(client.screen, zoom=2)
    palette = commonest_colours(image, 256)
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(path, optimize=True)
    print(path)


async def until_still(client: Client) -> None:
    await client.until(lambda: not client.listener.screen.panel.splash)
    await client.loses_sight_of("The battle begins")


async def picture_match(screens: Screens, game: str) -> None:
    duel = Duel(screens)
    script = Script(duel, luck=(0.3, 0.2))
    first, _ = await duel.battle(game, clients=[Client(SIZE, "256"), Client(SIZE, "256")])
    await script.play({"battleship": 24, "salvo": 4, "flagship": 24}[game])
    if game == "battleship":
        await script.play_until(0, "sunk")
        await script.play_until(0, "hit")
        await script.play()
    if game != "flagship":
        await duel.press(first, *DRIVERS[game].plans(duel.view(), duel.next_move()[1]))
    await until_still(first)
    save(first, game)


async def film_match(screens: Screens) -> None:
    # A busy machine would skip a frame that is over before it is painted.
    boards.SPLASH_SECONDS = 0.5
    duel = Duel(screens)
    script = Script(duel, luck=(0.4, 0.15))
    camera, _ = await duel.begin(clients=[Camera(), Camera()])
    first = len(camera.durations) - 1
    camera.hold(1200)
    for client in duel.seats:
        await duel.press(client, "enter")
    await until_still(camera)
    while not duel.view().outcome:
        seat, move = script.next_move()
        screens.world.clock.elapsed += 4
        await duel.press(duel.seats[seat], move.removeprefix("fire "), "enter")
        await until_still(camera)
        camera.hold(HOLD_MS[duel.view().events[-1].result])
    camera.hold(4000)
    camera.save_film(FOLDER / "match.gif", first)


async def picture_lobby(screens: Screens) -> None:
    world = screens.world
    players = [await world.enter(name) for name in ("Grace", "Drake", "Anne", "Mary")]
    await world.pair(*players[:2], "flagship")
    await players[2].lobby.seek(world.backend.match_config("battleship"))
    await players[3].lobby.seek(world.backend.match_config("salvo", None, "3d"))
    await players[3].use(Talk).say("Anyone for a slow game of Salvo?")
    await players[0].use(Talk).say("After this one. Shall we have an arena on Friday?")
    ada = await screens.connect("Ada", Client(SIZE, "256"))
    await ada.sees("Friday")
    save(ada, "lobby")


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        async with Screens(Path(name) / "lobby", settings=SETTINGS) as screens:
            await picture_lobby(screens)
        for game in GAMES:
            async with Screens(Path(name) / game, settings=SETTINGS) as screens:
                await picture_match(screens, game)
        async with Screens(Path(name) / "film", settings=SETTINGS) as screens:
            await film_match(screens)


if __name__ == "__main__":
    asyncio.run(main())
