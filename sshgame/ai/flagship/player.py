"""The three levels of Flagship."""

from random import Random

import numpy as np

from sshgame.ai.flagship.beliefs import Beliefs
from sshgame.ai.flagship.placing import sheltered_setup
from sshgame.ai.flagship.search import Search
from sshgame.ai.flagship.stakes import P
from sshgame.games import Phase
from sshgame.games.flagship import Deploy, Flagship, FlagshipView
from sshgame.games.flagship_board import FLAGSHIP, FORWARD, Sail, beats, legal_moves

CAPTAIN_BLUR = 0.3


def choose(view: FlagshipView, level: str, random: Random, effort: float) -> Deploy | Sail:
    assert view.seat is not None
    if view.phase is Phase.SETUP:
        if level == "cadet":
            return Flagship().random_setup(view.options, view.seat, random)
        return sheltered_setup(view.seat, random)
    if level == "cadet":
        sails = list(legal_moves(view.board, view.seat, view.options["moves"]))
        return random.choices(sails, [_cadet_liking(view, sail) for sail in sails])[0]

    generator = np.random.default_rng(random.getrandbits(64))
    search = Search(view, Beliefs(view, read_conduct=level == "admiral" and bool(P["conduct"])))
    worth = search.glance()
    if level == "captain":
        return search.sail(int(generator.normal(worth, CAPTAIN_BLUR).argmax()))
    worth = generator.normal(worth, 0.01)
    candidates = (-worth).argsort()[: max(1, round(P["width"] * effort))]
    if len(candidates) > 1:
        return search.sail(
            candidates[generator.normal(search.deepen(candidates, generator), 0.01).argmax()]
        )
    return search.sail(candidates[0])


def _cadet_liking(view: FlagshipView, sail: Sail) -> float:
    """Press forward and attack, with no thought for the reply."""
    ship = view.board[sail.start]
    if ship.value == FLAGSHIP:
        return 0.1
    if sail.target:
        enemy = view.board[sail.target].value
        return 0.1 if enemy and beats(enemy, ship.value or 0) else 30
    return 4 if sail.end.row - sail.start.row == FORWARD[ship.seat] else 1
