"""Seeded matches and hunts, played through the real rules."""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from benchmarks.strength.released import ReleasedAdmiral
from sshgame.ai.players import choose
from sshgame.games import GAMES, Options, View
from sshgame.games.shooting.fleets import Layout
from sshgame.games.shooting.rules import ShootingState

Player = Callable[[View, Random], str] | ReleasedAdmiral


class Estimate(NamedTuple):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float


def mean_of(samples: Sequence[float]) -> Estimate:
    mean = statistics.fmean(samples)
    margin = 1.96 * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(mean, mean - margin, mean + margin)


def percentage_of(scores: Sequence[float]) -> Estimate:
    """Wilson's interval, which holds near 100%. Draws only make it err on the wide side."""
    share, pull = statistics.fmean(scores), 1.96**2 / len(scores)
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(100 * share, 100 * (centre - margin), 100 * (centre + margin))


@dataclass
class Computer:
    """One of the levels, with the time that each of its moves took."""

    level: str
    effort: float = 1.0
    earlier_setups: Sequence[str] = ()
    cpu_seconds: list[float] = field(default_factory=list)
    wall_seconds: list[float] = field(default_factory=list)

    def __call__(self, view: View, random: Random) -> str:
        cpu, wall = time.process_time(), time.perf_counter()
        move = choose(view, self.level, random, self.effort, self.earlier_setups)
        self.cpu_seconds.append(time.process_time() - cpu)
        self.wall_seconds.append(time.perf_counter() - wall)
        return move


def play(
    game: str, options: Options, players: Sequence[Player], random: Random
) -> tuple[int | None, list[tuple[int, str]]]:
    """One whole match: its winner and its moves."""
    rules = GAMES[game]
    state = rules.start(options)
    moves = []
    while not (outcome := rules.outcome(state)):
        seat = rules.to_move(state)[0]
        player = players[seat]
        if isinstance(player, ReleasedAdmiral):
            move = player.choose(game, options, moves, random)
        else:
            move = player(rules.view(state, seat), random)
        moves.append((seat, move))
        state = rules.apply(state, seat, rules.parse(move))
    return outcome.winner, moves


def scores(
    game: str, options: Options, player: Player, opponent: Player, matches: int, seed: str
) -> list[float]:
    """1 for each win of `player` and a half for each draw. Seats alternate."""
    results = []
    for number in range(matches):
        seat = number % 2
        players = (opponent, player) if seat else (player, opponent)
        winner, _ = play(game, options, players, Random(f"{seed} {number}"))
        results.append(0.5 if winner is None else float(winner == seat))
    return results


def turns_to_sink(game: str, options: Options, hunter: Player, fleet: Layout, seed: str) -> int:
    """The turns that `hunter` needs against a fleet that never fires back."""
    rules = GAMES[game]
    random = Random(seed)
    state = ShootingState(rules.fill_options(options), (fleet, fleet))
    while not state.outcome:
        shots = rules.parse(hunter(rules.view(state, 0), random)).squares
        state = rules.fire(replace(state, pending=(None, shots)), 0, shots)
        if game == "salvo":
            state = replace(state, volleys=state.volleys[:-1])
    return len(state.volleys)
