"""Firing at random, and mostly remembering to try beside the latest hits."""

from random import Random

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot, certain_water
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView, Volley
from sshgame.games.squares import all_squares


def careless_shots(
    view: ShootingView, aimed: list[Square], random: Random, *, attention: float, heedless: float
) -> list[Square]:
    """Return the shots already `aimed`, and enough others to use the turn's allowance.

    `attention` is the chance of trying beside a hit, and `heedless` that of overlooking the certain
    water that a person's screen would mark.
    """
    assert view.seat is not None
    leads: set[Square] = set()
    for volley in view.events:
        if volley.seat == view.seat:
            leads = set() if volley.sunk else leads.union(_may_have_hit(volley))
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    beside = {lead.shifted(*step) for lead in leads for step in steps}
    tried = view.tried_by(view.seat).union(aimed)
    if not view.may_touch and random.random() >= heedless:
        tried |= certain_water(view, 1 - view.seat)
    untried = [square for square in all_squares(SIZE) if square not in tried]
    shots = list(aimed)
    while len(shots) < view.allowance[view.seat]:
        near = [square for square in untried if square in beside]
        shots.append(random.choice(near if near and random.random() < attention else untried))
        untried.remove(shots[-1])
    return shots


def _may_have_hit(volley: Volley) -> tuple[Square, ...]:
    if isinstance(volley, Shot):
        return volley.shots if volley.result == "hit" else ()
    assert isinstance(volley, Report)
    if volley.hit_squares is not None:
        return volley.hit_squares
    return volley.shots if volley.hits else ()
