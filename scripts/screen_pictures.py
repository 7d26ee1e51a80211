"""Draws every screen that has a board, at each size and colour depth, for a person to judge.

Run it from a checkout, with the `dev` extra installed: python -m scripts.screen_pictures FOLDER
To draw another checkout's screens, run this file from there, with PYTHONPATH=. set.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from random import Random

import msgspec

from scripts.picture import draw_screen
from sshgame.config import Limits, Settings
from sshgame.games import GAMES, Square, all_squares
from sshgame.tui.themes import PALETTES
from tests.support.tui.client import SIZES, TERMINALS, Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.games import DRIVERS
from tests.support.tui.history import ReviewingPool
from tests.support.tui.screens import Screens

SETTINGS = Settings(public_host="games.example", limits=Limits(keys_per_second=10_000))
_FOLLOWING_UP = 0.6


class Script:
    """Plays a duel as two fair players might, by looking at both fleets."""

    def __init__(self, duel: Duel, luck: tuple[float, float] = (0.16, 0.14)) -> None:
        """`luck` is how often each seat's shot finds a new ship."""
        self.duel, self.luck, self.random = duel, luck, Random(5)

    def next_move(self) -> tuple[int, str]:
        view = self.duel.view()
        if view.game == "flagship":
            seat, move = self.duel.next_move()
            return seat, str(move)
        seat = view.to_move[0]
        shots: list[Square] = []
        for _ in range(self.duel.view(seat).allowance[seat]):
            shots.append(self._aim(seat, {*view.tried_by(seat), *shots}))
        return seat, "fire " + " ".join(map(str, shots))

    def _aim(self, seat: int, tried: set[Square]) -> Square:
        ships = self.duel.view(1 - seat).layouts[1 - seat]
        afloat = [at for ship in ships for at in ship if at not in tried]
        wounded = [at for ship in ships if tried & set(ship) for at in ship if at not in tried]
        if wounded and self.random.random() < _FOLLOWING_UP:
            return wounded[0]
        if afloat and self.random.random() < self.luck[seat]:
            return self.random.choice(afloat)
        return self.random.choice([at for at in all_squares(10) if at not in {*tried, *afloat}])

    async def play(self, moves: int = 1) -> None:
        for _ in range(moves):
            if not self.duel.view().outcome:
                seat, move = self.next_move()
                await handle_of(self.duel.seats[seat]).move(move)
        await self.duel.screens.settle()

    async def play_until(self, seat: int, result: str) -> None:
        """Until this seat's shot in Battleship has this result."""
        await self.play()
        while (shot := self.duel.view().events[-1]).seat != seat or shot.result != result:
            if self.duel.view().outcome:
                return
            await self.play()


class Gallery:
    def __init__(self, options: argparse.Namespace, look: str) -> None:
        self.options, self.look = options, look

    async def set_theme(self, client: Client) -> Client:
        old = client.session.player.preferences
        preferences = msgspec.structs.replace(old, motion=False, theme=self.options.theme)
        await client.session.account.set_preferences(preferences)
        return client

    def client(self) -> Client:
        return Client(self.options.sizes[0], self.look)

    async def save(self, client: Client, name: str) -> None:
        for size in self.options.sizes:
            if size != (client.screen.columns, client.screen.lines):
                await client.resize(*size)
            path = self.options.folder / f"{name}-{size[0]}x{size[1]}-{self.look}.png"
            draw_screen(client.screen).save(path, compress_level=1)

    async def match(self, screens: Screens, game: str) -> None:
        duel = Duel(screens)
        script = Script(duel)
        first, second = await duel.begin(game, clients=[self.client(), self.client()])
        for client in (first, second):
            await self.set_theme(client)
        await screens.settle()
        await self.save(first, f"{game}-setup")
        for client in (first, second):
            await duel.press(client, "enter")
        await first.loses_sight_of("The battle begins")
        await handle_of(second).say("Good luck!")
        screens.world.clock.elapsed += 40
        await script.play({"battleship": 24, "salvo": 6, "flagship": 24}[game])
        if game == "battleship":
            await script.play_until(0, "sunk")
            await self.save(second, "battleship-sunk")
            await script.play_until(0, "hit")
            await self.save(first, "battleship-hit")
            await script.play_until(1, "miss")
        await self.save(second, f"{game}-other-side")
        await first.press(*DRIVERS[game].plans(duel.view(), duel.next_move()[1]))
        await self.save(first, f"{game}-battle")
        watcher = await screens.connect("Mary", self.client(), watch=handle_of(first).id)
        await self.save(watcher, f"{game}-watching")
        await script.play(20 if game == "flagship" else 200)
        if not duel.view().outcome:
            await handle_of(second).resign()
        await screens.settle()
        if duel.view().outcome.winner == 1:
            first, second = second, first
        await self.save(first, f"{game}-victory")
        await self.save(second, f"{game}-defeat")
        if self.options.reviews:
            await screens.press(first, "v")
            await first.loses_sight_of("Studying")
            await self.save(first, f"{game}-review")
            if "a answer" in first.text:
                await screens.press(first, "a")
                await self.save(first, f"{game}-answer")
            await screens.press(first, "enter", "end", "left", "left", "left")
            await self.save(first, f"{game}-replay")

    async def alone(self, screens: Screens, scene: str) -> None:
        client = await self.set_theme(await screens.connect("Ada", self.client()))
        await screens.press(client, *{"lesson": ["g"], "puzzle": ["d", "enter"]}[scene])
        await client.loses_sight_of("Fetching")
        await self.save(client, scene)

    async def draw(self, scene: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            async with Screens(Path(folder), settings=SETTINGS, pool=ReviewingPool()) as screens:
                await (self.match if scene in GAMES else self.alone)(screens, scene)


def _size(text: str) -> tuple[int, int]:
    columns, rows = text.split("x")
    return int(columns), int(rows)


async def main() -> None:
    scenes = [*GAMES, "lesson", "puzzle"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", choices=scenes, default=scenes)
    parser.add_argument("--sizes", nargs="+", type=_size, default=SIZES, metavar="80x24")
    parser.add_argument("--looks", nargs="+", choices=TERMINALS, default=["256", "truecolor"])
    parser.add_argument("--theme", choices=PALETTES, default="dark")
    parser.add_argument("--reviews", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for look in options.looks:
        for scene in options.scenes:
            await Gallery(options, look).draw(scene)


if __name__ == "__main__":
    asyncio.run(main())
