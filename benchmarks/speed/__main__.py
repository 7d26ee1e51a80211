"""Print the speed and memory table in Markdown. The exit status is 1 if a target is missed.

Name parts to run only those. Each has a size and a duration of its own, which the options replace.
"""

import gc
import sys
import warnings

import click
import uvloop

from sshgame.server.tuning import raise_descriptor_limit

with warnings.catch_warnings(action="ignore"):
    from benchmarks.speed import arena, busy_lobby, comparison, crowd, idle, several_servers, soak

PARTS = {
    part.__name__: part
    for part in (
        comparison.keys,
        comparison.arrivals,
        idle.idle,
        crowd.matches,
        crowd.spectators,
        busy_lobby.lobby,
        arena.arena,
        several_servers.scaling,
        soak.soak,
    )
}


async def measure(name: str, sizes: dict[str, int]) -> bool:
    met = True
    async for row in PARTS[name](**sizes):
        click.echo(row)
        met &= row.met
    return met


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--players", type=click.IntRange(10, 10_000), help="How many there are at most.")
@click.option("--seconds", type=click.IntRange(2, 3600), help="How long each measurement lasts.")
def main(parts: tuple[str, ...], **options: int | None) -> None:
    sizes = {name: value for name, value in options.items() if value}
    raise_descriptor_limit()
    # A pause to collect the clients' garbage would be counted against the server.
    gc.disable()
    click.echo("| Measure | Result | Target |\n|---|---|---|")
    results = []
    for name in parts or PARTS:
        results.append(uvloop.run(measure(name, sizes)))
        gc.collect()
    sys.exit(not all(results))


main()
