"""Print the strength table in Markdown. The exit status is 1 if a target is missed."""

import os

# Before numpy is imported: one thread, as in the pool's workers.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

import statistics

import click

from benchmarks.strength.arena import Computer
from benchmarks.strength.measure import Figure
from benchmarks.strength.table import measures, timed_computers

P99_SECONDS = {"battleship": 0.3, "salvo": 0.3, "flagship": 1.5}


def _target(figure: Figure) -> str:
    if figure.at_least is None and figure.at_most is None:
        return ""
    bound = f"≤ {figure.at_most}" if figure.at_least is None else f"≥ {figure.at_least}"
    return bound if figure.meets(figure.estimate.mean) else f"{bound} MISSED"


def _print_times(game: str, admiral: Computer) -> bool:
    cpu, wall = (
        statistics.quantiles(times, n=100, method="inclusive")[-1]
        for times in (admiral.cpu_seconds, admiral.wall_seconds)
    )
    met = wall < P99_SECONDS[game]
    click.echo(
        f"| {game} | {len(admiral.cpu_seconds):,} | {1000 * cpu:.1f} ms | {1000 * wall:.1f} ms "
        f"| {1000 * max(admiral.cpu_seconds):.0f} ms "
        f"| < {1000 * P99_SECONDS[game]:.0f} ms{'' if met else ' MISSED'} |"
    )
    return met


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--scale",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    show_default=True,
    help="Multiply every sample size.",
)
@click.option("--only", default="", help="Measure only the rows whose name contains this.")
def main(seed: int, scale: float, only: str) -> None:
    computers = timed_computers()
    chosen = [measure for measure in measures(computers) if only.strip().lower() in measure.name]
    if not chosen:
        raise click.BadParameter(f"No row's name contains {only!r}.", param_hint="--only")
    met = True
    click.echo("| Measure | Sample | Result | 95% interval | Target |\n|---|--:|--:|--:|---|")
    for measure in chosen:
        size = max(2, round(measure.size * scale))
        for figure in measure.run(size, f"{seed} {measure.name}"):
            mean, low, high = figure.estimate
            met &= figure.meets(mean)
            result = f"{mean:.1f} {figure.name}".replace(" %", "%")
            click.echo(
                f"| {measure.name} | {size:,} | {result} | {low:.1f} to {high:.1f} "
                f"| {_target(figure)} |"
            )
    click.echo("\n| Admiral's thinking | Moves | p99 CPU | p99 wall | Most CPU | Target p99 |")
    click.echo("|---|--:|--:|--:|--:|---|")
    for game, levels in computers.items():
        if levels["admiral"].cpu_seconds:
            met &= _print_times(game, levels["admiral"])
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()
