"""Search for the simple habit that costs the admiral most shots at a first meeting."""

import click

from benchmarks.strength.arena import Computer
from benchmarks.strength.fleets import Habit
from benchmarks.strength.hunts import UNIFORM_SHOTS, hunts
from sshgame.games.shooting.fleets import FLEETS


@click.command(help=__doc__)
@click.argument("fleet", type=click.Choice(list(UNIFORM_SHOTS)))
@click.option("--size", type=click.IntRange(2, 100_000), default=500, help="Hunts for each habit.")
@click.option("--seed", default=1, show_default=True)
def main(fleet: str, size: int, seed: int) -> None:
    ships = range(len(FLEETS[fleet]))
    worst = Habit(("anywhere",) * len(ships))
    shots: dict[Habit, float] = {}
    # One ship is moved at a time, the shortest first, twice over.
    for ship in 2 * list(reversed(ships)):
        tried = list(worst.variations(ship))
        for habit in tried:
            if habit not in shots:
                hunt = hunts("battleship", fleet, Computer("admiral"), habit, size, str(seed))
                shots[habit] = hunt.mean
        worst = max(tried, key=shots.__getitem__)
        click.echo(f"{shots[worst]:.1f} shots: {worst}")


if __name__ == "__main__":
    main()
