"""Each row of the strength table: what is measured, on how many matches, and the target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random

from benchmarks.strength.arena import (
    Computer,
    Estimate,
    Player,
    mean_of,
    percentage_of,
    scores,
    turns_to_sink,
)
from benchmarks.strength.opponents import density, learnt_hunter, random_mover
from sshgame.ai import LEVELS
from sshgame.games import GAMES, Options
from sshgame.games.shooting.fleets import FLEETS, SIZE, Fleet, Layout, lay_out, random_layout

Placer = Callable[[Fleet, Random], Layout]

QUICK_MATCHES = {"battleship": 30, "salvo": 60, "flagship": 10}


@dataclass(frozen=True)
class Figure:
    name: str
    estimate: Estimate
    at_least: float | None = None
    at_most: float | None = None

    def meets(self, value: float) -> bool:
        high_enough = self.at_least is None or value >= self.at_least
        return high_enough and (self.at_most is None or value <= self.at_most)


@dataclass(frozen=True)
class Measure:
    name: str
    size: int
    run: Callable[[int, str], list[Figure]]
    """Given a number of fleets or matches, and a seed."""
    quick_size: int = 0
    """The sample of the test suite, which leaves the row out if this is 0."""


def rim_layout(fleet: Fleet, random: Random) -> Layout:
    """Uniform among the layouts in which every ship touches the rim."""
    while True:
        layout = random_layout(fleet, random)
        if all(any({0, SIZE - 1} & set(square) for square in placement) for placement in layout):
            return layout


def admiral_layout(fleet: Fleet, random: Random) -> Layout:
    rules = GAMES["battleship"]
    (name,) = (name for name, ships in FLEETS.items() if ships == fleet)
    view = rules.view(rules.start({"fleet": name}), 0)
    return lay_out(fleet, rules.parse(Computer("admiral")(view, random)))


def _hunts(game: str, fleet: str, hunter: Player, place: Placer, size: int, seed: str) -> Estimate:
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
    return [Figure("shots", _hunts("battleship", fleet, hunter, place, size, seed), at_most=most)]


def _rounds(hunter: Player, size: int, seed: str) -> list[Figure]:
    return [Figure("rounds", _hunts("salvo", "classic", hunter, random_layout, size, seed))]


def _learnt_lean(size: int, seed: str) -> list[Figure]:
    random = Random(f"{seed} seen")
    seen = [admiral_layout(FLEETS["five"], random) for _ in range(1000)]
    hunter = learnt_hunter(FLEETS["five"], seen)
    return [Figure("shots", _hunts("battleship", "five", hunter, admiral_layout, size, seed), 43)]


def _match(
    name: str,
    game: str,
    options: Options,
    players: tuple[Player, Player],
    size: int,
    least: float,
    most_drawn: float | None = None,
) -> Measure:
    def run(matches: int, seed: str) -> list[Figure]:
        results = scores(game, options, *players, matches, seed)
        figures = [Figure("% scored", percentage_of(results), at_least=least)]
        if most_drawn:
            drawn = percentage_of([result == 0.5 for result in results])
            figures.append(Figure("% drawn", drawn, at_most=most_drawn))
        return figures

    quick_size = QUICK_MATCHES[game] if options == GAMES[game].variants()[0] else 0
    return Measure(f"{game} {' '.join(options.values())}: {name}", size, run, quick_size)


def measures(computers: dict[str, dict[str, Computer]]) -> Iterator[Measure]:
    """`computers` holds a player for each game and level, which keeps its thinking times."""
    admiral = computers["battleship"]["admiral"]
    for name, size, hunter, fleet, place, most in (
        ("admiral sinks uniform fleets", 5000, admiral, "five", random_layout, 44.6),
        ("admiral sinks uniform fleets", 5000, admiral, "classic", random_layout, 41.2),
        ("admiral sinks uniform fleets", 5000, admiral, "twin", random_layout, 44.5),
        ("admiral sinks rim fleets", 500, admiral, "five", rim_layout, 49),
        ("random sinks uniform fleets", 500, random_mover, "five", random_layout, None),
    ):
        run = partial(_shots, hunter, fleet, place, most)
        yield Measure(f"battleship {fleet}: {name}", size, run, 50 if most else 0)
    yield Measure("battleship five: learnt hunter sinks admiral's fleets", 4000, _learnt_lean, 50)
    for name, hunter in (("admiral", computers["salvo"]["admiral"]), ("density", density)):
        label = f"salvo classic ships: {name} sinks uniform fleets"
        yield Measure(label, 500, partial(_rounds, hunter))

    for game, rules in GAMES.items():
        levels = computers[game]
        flagship = game == "flagship"
        rival, name, least = (random_mover, "random", 98) if flagship else (density, "density", 60)
        for options in rules.variants():
            players = (levels["admiral"], rival)
            size = {"battleship": 1000, "salvo": 300, "flagship": 200}[game]
            yield _match(f"admiral v {name}", game, options, players, size, least)
            for lower, higher in pairwise(("cadet", "captain", "admiral")):
                targets = (75, 25) if flagship and higher == "admiral" else (65, None)
                players = (levels[higher], levels[lower])
                size = 100 if lower == "cadet" else 200
                yield _match(f"{higher} v {lower}", game, options, players, size, *targets)


def timed_computers() -> dict[str, dict[str, Computer]]:
    return {game: {level: Computer(level) for level in LEVELS} for game in GAMES}
