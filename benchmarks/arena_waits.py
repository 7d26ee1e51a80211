"""The table of waits in benchmarks/README.md: python -m benchmarks.arena_waits"""

from statistics import mean, median

import click

from tests.support.arena_simulation import SimulatedArena


@click.command()
@click.option("--seed", default=1, show_default=True)
def main(seed: int) -> None:
    """Simulate arenas of several sizes, and print how long their players waited."""
    click.echo(
        "| Players | Matches | Each played | Mean wait | Longest wait | Pairs who had met "
        "| Last opponent again | Median places apart |\n|--:|--:|--:|--:|--:|--:|--:|--:|"
    )
    for players in (2, 3, 12, 200):
        arena = SimulatedArena(players, seed=seed).run()
        matches, played = arena.meetings.total(), [row.played for row in arena.entrants.values()]
        click.echo(
            f"| {players} | {matches} | {min(played)} to {max(played)} | {mean(arena.waits):.0f} s "
            f"| {arena.longest_wait:.0f} s | {1 - len(arena.meetings) / matches:.0%} "
            f"| {arena.straight_repeats} | {median(arena.places_apart):.0f} |"
        )


if __name__ == "__main__":
    main()
