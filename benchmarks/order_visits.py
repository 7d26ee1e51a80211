"""The visits that a slow match takes, with orders and without: python -m benchmarks.order_visits"""

import asyncio
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from sshgame.backend.match.orders import MAX_ORDERS
from sshgame.games import Phase, Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import all_placements
from sshgame.games.shooting.rules import ShootingView
from sshgame.store.sqlite import SqliteStore
from sshgame.tui.games.shooting.tiles import certain_wrecks
from tests.support.backend import World

TARGET = 18


def plan(view: ShootingView, length: int, random: Random) -> list[str]:
    """Return where a hunter would fire next, if each shot were to miss.

    It counts the places that the ships afloat could have, and favours those through a hit.
    """
    own = [shot for shot in view.events if isinstance(shot, Shot) and shot.seat == view.seat]
    hits = {shot.square for shot in own if shot.hit_count}
    for places in certain_wrecks(view.fleet, own):
        hits -= set.intersection(*map(set, places))
    water = {shot.square for shot in own} - hits
    afloat = [ship for ship in view.fleet if ship.name not in {shot.ship for shot in own}]
    weights = {
        (ship.name, place): 30 ** len(hits.intersection(place))
        for ship in afloat
        for place in all_placements(ship.length)
    }
    squares: list[str] = []
    while len(squares) < length:
        heat = Counter[Square]()
        for (_, place), weight in weights.items():
            if water.isdisjoint(place):
                heat.update({square: weight for square in place if square not in hits})
        if not heat:
            break
        best = max(heat, key=lambda square: (heat[square], random.random()))
        squares.append(str(best))
        water.add(best)
    return squares


async def visits_in_a_match(path: Path, seed: int, with_orders: bool) -> list[int]:
    """Each player comes only when a notice calls them. Setting up is a visit too."""

    async def open_store() -> SqliteStore:
        return SqliteStore(path)

    world, random, visits = await World(open_store, seed=seed).start(), Random(seed), Counter[str]()
    players = [await world.enter(name) for name in ("ada", "bob")]
    handles = await world.pair(*players, clock="1d")
    for handle in handles:
        handle.leave()
    await world.settle()
    while called := [p for p in players if any(each.kind == "move" for each in p.notices.all)]:
        visits[called[0].player.name] += 1
        assert visits.total() < 300, "A notice calls a player who is not needed."
        handle = await called[0].lobby.resume(handles[0].id)
        while handle.view.your_move:
            view = handle.view.game
            await handle.move(f"fire {plan(view, 1, random)[0]}" if view.turn else "place random")
            if with_orders and handle.view.game.events and handle.view.game.phase is Phase.PLAY:
                await handle.set_orders(plan(handle.view.game, MAX_ORDERS, random))
        handle.leave()
        await world.wait(3600)
    await world.stop()
    assert handle.view.game.outcome, "A player was needed, and had no notice."
    return list(visits.values())


@click.command()
@click.option("--matches", default=20, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(matches: int, seed: int) -> None:
    """Play slow matches through the backend, and print each player's visits."""
    for with_orders in (False, True):
        visits = []
        for number in range(seed, seed + matches):
            with TemporaryDirectory() as folder:
                visits += asyncio.run(visits_in_a_match(Path(folder) / "db", number, with_orders))
        title = f"With orders (target {TARGET})" if with_orders else "Without orders"
        click.echo(f"{title}: median {median(visits):g}, from {min(visits)} to {max(visits)}")


if __name__ == "__main__":
    main()
