"""How much one address can add to the database in a simulated month, in each way that there is.

The exit status is 1 if any way adds more than its target.
"""

import sys

import click
import uvloop

from benchmarks.speed.servers import scratch
from sshgame.durations import DAY, MINUTE
from sshgame.store.sqlite import SqliteStore
from tests.support import pests
from tests.support.backend import World

WAYS = {way.__name__.replace("_", "-"): way for way in pests.WAYS}
MOST_IN_TEN_MINUTES, MOST_IN_A_MONTH = 5_000_000, 100_000_000
LONGEST_PAUSE = 10 * MINUTE


async def growth(way: str, seconds: float) -> int:
    with scratch() as folder:

        async def open_store() -> SqliteStore:
            return SqliteStore(folder / "sshgame.db")

        world = World(open_store)
        pests.skip_waits(await world.start())
        try:
            before, pause = await pests.database_bytes(world), 0.0
            while world.clock.elapsed < seconds:
                # Waiting loses the address nothing, since its allowance gathers meanwhile.
                allowed = await pests.as_a_new_guest(world, WAYS[way])
                pause = 0 if allowed else min(2 * pause + 1, LONGEST_PAUSE, seconds / 100)
                await world.wait(pause)
            return await pests.database_bytes(world) - before
        finally:
            await world.stop()


@click.command(help=__doc__)
@click.argument("ways", nargs=-1, type=click.Choice(list(WAYS)))
@click.option("--ten-minutes", is_flag=True, help="Simulate only the first ten minutes.")
def main(ways: tuple[str, ...], ten_minutes: bool) -> None:
    seconds = 10 * MINUTE if ten_minutes else 30 * DAY
    most = MOST_IN_TEN_MINUTES if ten_minutes else MOST_IN_A_MONTH
    click.echo("| Way | Added | Target |\n|---|---|---|")
    missed = False
    for way in ways or WAYS:
        added = uvloop.run(growth(way, seconds))
        missed |= added > most
        click.echo(f"| {way} | {added / 1e6:.1f} MB | {'MISSED' if added > most else 'met'} |")
    sys.exit(missed)


if __name__ == "__main__":
    main()
