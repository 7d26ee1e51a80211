"""Print the speed and memory table in Markdown. The exit status is 1 if a target is missed."""

import gc
import sys
import warnings

import click
import uvloop

from sshgame.server.tuning import raise_descriptor_limit

with warnings.catch_warnings(action="ignore"):
    from benchmarks.speed import (
        arena,
        big_store,
        busy_lobby,
        crowd,
        long_match,
        one_key,
        pages,
        pauses,
        several_servers,
        sizes,
    )

PARTS = {
    part.__name__: part
    for part in (
        one_key.comparison,
        one_key.screens,
        pages.pages,
        crowd.matches,
        busy_lobby.lobby,
        crowd.spectators,
        crowd.churn,
        arena.arena,
        pauses.pauses,
        pauses.soak,
        big_store.history,
        long_match.length,
        several_servers.scaling,
    )
}


async def measure(name: str) -> bool:
    met = True
    async for row in PARTS[name]():
        click.echo(row)
        met &= row.met
    return met


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--shrink", type=click.IntRange(1, 10), default=1, help="Divide the sizes in lobby and history."
)
def main(parts: tuple[str, ...], shrink: int) -> None:
    sizes.divisor = shrink
    raise_descriptor_limit()
    # A pause to collect the clients' garbage would be counted against the server.
    gc.disable()
    click.echo("| Measure | Result | Target |\n|---|---|---|")
    results = []
    for name in parts or PARTS:
        results.append(uvloop.run(measure(name)))
        gc.collect()
    sys.exit(not all(results))


main()
