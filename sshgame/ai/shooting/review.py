"""The review of a Battleship or Salvo match."""

from collections.abc import Generator
from itertools import accumulate

import numpy as np

from sshgame.ai.review import Analysis
from sshgame.ai.shooting.decisions import Slip, costliest, find_slip
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.habits import uniform_priors
from sshgame.ai.shooting.placements import SQUARES, indices
from sshgame.ai.shooting.posterior import heat, placement_chances
from sshgame.ai.shooting.review_types import ShootingReview, ShootingTurn
from sshgame.games import SEATS, AnyGame
from sshgame.games.shooting.rules import ShootingView

_HEAT_DIGITS = 4


def analyse(game: AnyGame, match: ShootingView, seat: int) -> Analysis:
    """`match` shows both set-ups."""
    own, slips = yield from _turns(game, match, seat)
    other, _ = yield from _turns(game, match, 1 - seat)
    best = sum(turn.best_expected for turn in own)
    return ShootingReview(
        game=match.game,
        seat=seat,
        skill=round(100 * sum(turn.expected for turn in own) / best) if own else None,
        luck=_luck(own),
        decisions=costliest(slips),
        opponent_luck=_luck(other),
        turns=tuple(own),
        race=tuple(_hits_so_far(own if each == seat else other) for each in SEATS),
        fleet_squares=sum(ship.length for ship in match.fleet),
    )


def _hits_so_far(turns: list[ShootingTurn]) -> tuple[int, ...]:
    return tuple(accumulate((len(turn.hit_squares) for turn in turns), initial=0))


def _luck(turns: list[ShootingTurn]) -> float:
    return sum(len(turn.hit_squares) - turn.expected for turn in turns)


def _turns(
    game: AnyGame, match: ShootingView, seat: int
) -> Generator[None, None, tuple[list[ShootingTurn], list[Slip]]]:
    volleys = [volley for volley in match.events if volley.seat == seat]
    numbers = [game.turn_of_event(n) for n, each in enumerate(match.events) if each.seat == seat]
    ships = {square for placement in match.layouts[1 - seat] or () for square in placement}
    # Seeded, so that a match has one review however often it is asked for.
    random = np.random.default_rng(0)
    turns, slips = [], []
    for before, volley in enumerate(volleys):
        yield
        evidence = Evidence(match.fleet, volleys[:before], may_touch=match.may_touch)
        chances = placement_chances(evidence, uniform_priors(match.fleet), random)
        hot = heat(evidence, chances).astype(float).round(_HEAT_DIGITS)
        fired = np.isin(np.arange(len(hot)), indices(volley.shots))
        best = np.lexsort((~fired, ~evidence.untried, -hot))[: len(volley.shots)]
        turn = ShootingTurn(
            number=numbers[before],
            heat=tuple(hot.tolist()),
            shots=volley.shots,
            best=tuple(SQUARES[square] for square in best.tolist()),
            hit_squares=tuple(shot for shot in volley.shots if shot in ships),
        )
        turns.append(turn)
        if slip := find_slip(turn, evidence, chances, match.options, random):
            slips.append(slip)
    return turns, slips
