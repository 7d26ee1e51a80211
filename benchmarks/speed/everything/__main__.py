"""Time every command and page on an empty store and on a big one, and print the slowest first.

A figure is CPU time, the median of several runs. The exit status is 1 if a target is missed.
"""

import sys
from pathlib import Path

import click
import uvloop

from benchmarks.speed.everything.survey import RUNS, everything


async def measure(**how: object) -> bool:
    rows = [row async for row in everything(**how)]
    click.echo("| Measure | Result | Target |\n|---|---|---|")
    click.echo("\n".join(map(str, rows)))
    return all(row.met for row in rows)


@click.command(help=__doc__)
@click.option("--only", default="", metavar="PATTERN", help="Only the rows whose names match.")
@click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that keeps the big SQLite store from one run to the next.",
)
@click.option("--postgres", is_flag=True, help="Use PostgreSQL, and count its CPU too.")
@click.option("--runs", type=click.IntRange(1, 25), default=RUNS, help="Of each command.")
def main(**how: object) -> None:
    sys.exit(not uvloop.run(measure(**how)))


main()
