"""The three levels of Flagship."""

from collections import Counter
from random import Random

import numpy as np

from sshgame.ai.flagship.beliefs import Beliefs
from sshgame.ai.flagship.placing import sheltered_setup
from sshgame.ai.flagship.search import Search
from sshgame.games import Phase
from sshgame.games.flagship.board import (
    FLAGSHIP,
    FORWARD,
    QUIET_MOVES_TO_DRAW,
    Move,
    beats,
    legal_moves,
)
from sshgame.games.flagship.rules import Deploy, Flagship, FlagshipView

CAPTAIN_BLUR = 0.5
"""The captain's error in judging a move, in points."""
ADMIRAL_BLUR = 0.01
RESTLESSNESS = 0.3
"""Added to that by the time that a draw falls due, to try new ways into a closed position."""
CANDIDATES = 10
TEDIUM = 0.3
"""The cost of each repeat of a move: one ship cannot catch another, so others must join in."""


def choose(view: FlagshipView, level: str, random: Random, effort: float) -> Deploy | Move:
    assert view.seat is not None
    if view.phase is Phase.SETUP:
        if level == "cadet":
            return Flagship().random_setup(view.options, view.seat, random)
        return sheltered_setup(view.seat, random)
    if level == "cadet":
        sails = list(legal_moves(view.board, view.seat, view.options["moves"]))
        return random.choices(sails, [_cadet_liking(view, sail) for sail in sails])[0]

    generator = np.random.default_rng(random.getrandbits(64))
    admiral = level == "admiral"
    search = Search(view, Beliefs(view, read_conduct=admiral), casts_nets=admiral)
    sails = search.sails()
    if level == "captain":
        return sails[int(generator.normal(search.glance(), CAPTAIN_BLUR).argmax())]

    quiet = view.events[len(view.events) - view.quiet_moves :]
    made = Counter((event.start, event.end) for event in quiet if event.seat == view.seat)
    repeats = np.array([0 if sail.attacks else made[sail.start, sail.end] for sail in sails])
    blur = ADMIRAL_BLUR + RESTLESSNESS * view.quiet_moves / QUIET_MOVES_TO_DRAW
    lean = generator.normal(-TEDIUM * repeats, blur)
    candidates = (-search.glance() - lean).argsort()[: max(2, round(CANDIDATES * effort))]
    worth = search.deepen(candidates, generator) + lean[candidates]
    return sails[int(candidates[worth.argmax()])]


def _cadet_liking(view: FlagshipView, sail: Move) -> float:
    """Press forward and attack, with no thought for the reply."""
    ship = view.board[sail.start]
    if ship.value == FLAGSHIP:
        return 0.1
    if sail.target:
        enemy = view.board[sail.target].value
        return 0.1 if enemy and beats(enemy, ship.value or 0) else 30
    return 4 if sail.end.row - sail.start.row == FORWARD[ship.seat] else 1
