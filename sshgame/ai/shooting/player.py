"""The three levels of Battleship and Salvo."""

from random import Random

import numpy as np

from sshgame.ai.shooting.cadet import cadet_shots
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import SQUARES
from sshgame.ai.shooting.placing import expected_habits, shy_layout, uniform_habits
from sshgame.ai.shooting.posterior import MAX_EXPLANATIONS, berth_chances
from sshgame.ai.shooting.salvos import admiral_salvo, captain_salvo
from sshgame.ai.shooting.single_shot import admiral_shot, captain_shot
from sshgame.games import Phase
from sshgame.games.shooting.fleets import PlaceFleet, random_layout
from sshgame.games.shooting.rules import Fire, ShootingView


def choose(view: ShootingView, level: str, random: Random, effort: float) -> PlaceFleet | Fire:
    assert view.seat is not None
    admiral = level == "admiral"
    if view.phase is Phase.SETUP:
        return PlaceFleet.of((shy_layout if admiral else random_layout)(view.fleet, random))
    if level == "cadet":
        return Fire(tuple(cadet_shots(view, random)))

    generator = np.random.default_rng(random.getrandbits(64))
    evidence = Evidence.of(view)
    habits = (expected_habits if admiral else uniform_habits)(view.fleet)
    chances = berth_chances(evidence, habits, generator, round(MAX_EXPLANATIONS * effort))
    guns = view.allowance[view.seat]
    if view.game == "salvo" and admiral:
        marked = view.options["reports"] == "shots"
        shots = admiral_salvo(evidence, chances, guns, generator, shots_marked=marked)
    elif view.game == "salvo":
        shots = captain_salvo(evidence, chances, guns, generator)
    else:
        shots = [(admiral_shot if admiral else captain_shot)(evidence, chances, generator)]
    return Fire(tuple(SQUARES[shot] for shot in sorted(shots)))
