"""Long runs of the fault test: python -m benchmarks.faults sqlite --faults 200"""

import asyncio
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.faults.audit import audit
from tests.faults.competitions import CompetitionFaultRun, audit_competitions
from tests.faults.fault_run import FaultRun
from tests.support.postgres import Postgres


@click.command()
@click.argument("store", type=click.Choice(["sqlite", "postgres"]))
@click.option("--faults", default=100, show_default=True)
@click.option("--players", default=24, type=click.IntRange(4), show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--competitions", is_flag=True, help="Play arenas and leagues. Needs 6 players.")
def main(store: str, faults: int, players: int, seed: int, competitions: bool) -> None:
    """Play rated matches over SSH through kills and restarts, then check what was kept."""
    began = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(durable=True)) if store == "postgres" else None
        url = postgres.url() if postgres else None
        kind = CompetitionFaultRun if competitions else FaultRun
        run = kind(folder, seed, players=players, postgres=postgres, url=url)
        asyncio.run(run.play_through(faults))
        broken = (audit_competitions if competitions else audit)(run.query, run.observed)
        figures = {
            **run.faults,
            "connections made": run.observed.connections,
            "competitions": run.query("SELECT COUNT(*) FROM competitions")[0][0],
            "matches": run.query("SELECT COUNT(*) FROM matches")[0][0],
            "moves stored": run.query("SELECT COUNT(*) FROM actions")[0][0],
            "views checked": sum(map(len, run.observed.shown.values())),
            "queues of orders checked": sum(map(len, run.observed.queues.values())),
            "histories sent again": run.observed.repeats,
            "seconds": round(time.monotonic() - began),
            "promises broken": len(broken),
        }
    click.echo("\n".join([*(f"{name}: {value}" for name, value in figures.items()), *broken]))
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
