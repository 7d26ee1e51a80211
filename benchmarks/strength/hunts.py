"""The rows that count the shots needed to sink a fleet that never fires back."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.strength.arena import Computer, Estimate, Player, mean_of, turns_to_sink
from benchmarks.strength.fleets import Habit, Placer, admiral_layout, peoples_layout, rim_layout
from benchmarks.strength.measure import Figure, Measure
from benchmarks.strength.opponents import density, learnt_hunter, random_mover
from sshgame.games.shooting.fleets import FLEETS, PlaceFleet, random_layout

HARD_HABITS = (
    ("classic", Habit(("off-rim", "off-rim", "off-rim", "corner"))),
    ("classic", Habit(("anywhere",) * 4)),
    ("classic", Habit(("corner", "corner", "along-rim", "along-rim"))),
    ("twin", Habit(("off-rim", "along-rim", "along-rim", "along-rim"))),
    ("five", Habit(("along-rim", "along-rim", "along-rim", "off-rim", "along-rim"))),
)
"""One that beats a hunter who expects uniform fleets, the faintest, and the worst yet found."""
UNIFORM_SHOTS = {"classic": 40.3, "twin": 43.3, "five": 44.0}
"""What a hunter needs who knows that the fleet is uniform. Habits are measured against it."""
MATCHES_TO_LEARN = 8


def hunts(game: str, fleet: str, hunter: Player, place: Placer, size: int, seed: str) -> Estimate:
    random = Random(seed)
    layouts = [place(FLEETS[fleet], random) for _ in range(size)]
    return mean_of(
        [
            turns_to_sink(game, {"fleet": fleet}, hunter, layout, f"{seed} {number}")
            for number, layout in enumerate(layouts)
        ]
    )


def _shots(
    hunter: Player, fleet: str, place: Placer, most: float | None, size: int, seed: str
) -> list[Figure]:
    return [Figure("shots", hunts("battleship", fleet, hunter, place, size, seed), at_most=most)]


def _rounds(hunter: Player, size: int, seed: str) -> list[Figure]:
    return [Figure("rounds", hunts("salvo", "classic", hunter, random_layout, size, seed))]


def _once_known(
    fleet: str, place: Placer, most: float | None, size: int, seed: str
) -> list[Figure]:
    """Each hunt follows eight other fleets of its own, set up in the same way."""
    random, shots = Random(seed), []
    for number in range(size):
        *earlier, layout = (place(FLEETS[fleet], random) for _ in range(MATCHES_TO_LEARN + 1))
        admiral = Computer("admiral", earlier_setups=[str(PlaceFleet.of(each)) for each in earlier])
        options = {"fleet": fleet}
        shots.append(turns_to_sink("battleship", options, admiral, layout, f"{seed} {number}"))
    return [Figure("shots", mean_of(shots), at_most=most)]


def _learners_edge(fleet: str, size: int, seed: str) -> list[Figure]:
    figures = []
    for place in (random_layout, admiral_layout):
        random = Random(f"{seed} seen")
        hunter = learnt_hunter(FLEETS[fleet], [place(FLEETS[fleet], random) for _ in range(1000)])
        figures.append(hunts("battleship", fleet, hunter, place, size, seed))
    uniform, own = figures
    gap = own.mean - uniform.mean
    margin = math.hypot(own.high - own.mean, uniform.high - uniform.mean)
    return [
        Figure("shots for uniform fleets", uniform),
        Figure("shots more for the admiral's", Estimate(gap, gap - margin, gap + margin), -0.5),
    ]


def hunt_measures(admiral: Player, salvo_admiral: Player) -> Iterator[Measure]:
    """The two admirals keep their thinking times."""
    # Uniform `five` has no quick size: its target is missed, by less than a test could tell.
    for name, size, quick_size, hunter, fleet, place, most in (
        ("admiral sinks uniform fleets", 20000, 0, admiral, "five", random_layout, 44.0),
        ("admiral sinks uniform fleets", 5000, 60, admiral, "classic", random_layout, 40.5),
        ("admiral sinks uniform fleets", 5000, 150, admiral, "twin", random_layout, 44.5),
        ("admiral sinks people's fleets", 10000, 60, admiral, "five", peoples_layout, 44.5),
        ("admiral sinks rim fleets", 500, 30, admiral, "five", rim_layout, 49),
        ("random sinks uniform fleets", 500, 0, random_mover, "five", random_layout, None),
    ):
        run = partial(_shots, hunter, fleet, place, most)
        yield Measure(f"battleship {fleet}: {name}", size, run, quick_size)
    run = partial(_once_known, "five", random_layout, None)
    yield Measure("battleship five: admiral sinks uniform fleets, once known", 5000, run)
    for number, (fleet, habit) in enumerate(HARD_HABITS):
        name, uniform = f"battleship {fleet}: habit {habit}", UNIFORM_SHOTS[fleet]
        quick_size = 30 if number in (0, 3) else 0
        run = partial(_shots, admiral, fleet, habit, uniform + 5)
        yield Measure(f"{name}, at first", 1000, run, quick_size)
        run = partial(_once_known, fleet, habit, uniform)
        yield Measure(f"{name}, once known", 1000, run, quick_size)
    for fleet in FLEETS:
        name = f"battleship {fleet}: learnt hunter"
        yield Measure(name, 5000, partial(_learners_edge, fleet), 30 if fleet == "classic" else 0)
    for name, hunter in (("admiral", salvo_admiral), ("density", density)):
        label = f"salvo classic ships: {name} sinks uniform fleets"
        yield Measure(label, 500, partial(_rounds, hunter))
