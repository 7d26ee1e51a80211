"""How it chooses a move."""

from collections import Counter
from random import Random

import numpy as np

from benchmarks.strength.flagship.first_admiral.beliefs import Beliefs
from benchmarks.strength.flagship.first_admiral.search import Search
from benchmarks.strength.flagship.first_admiral.setup import sheltered_setup
from sshgame.games import Phase
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW
from sshgame.games.flagship.view import FlagshipView

NOISE = 0.01
LATE_NOISE = 0.3
"""Added to that by the time that a draw falls due, to try new ways into a closed position."""
CANDIDATES = 10
REPETITION_COST = 0.3


def first_admiral(view: FlagshipView, random: Random) -> str:
    assert view.seat is not None
    if view.phase is Phase.SETUP:
        return str(sheltered_setup(view.seat, random))
    generator = np.random.default_rng(random.getrandbits(64))
    search = Search(view, Beliefs(view, read_behaviour=True), confines=True)
    legal = search.legal_moves()
    quiet = view.events[len(view.events) - view.quiet_moves :]
    made = Counter((event.start, event.end) for event in quiet if event.seat == view.seat)
    repeats = np.array([0 if move.attacks else made[move.start, move.end] for move in legal])
    noise = NOISE + LATE_NOISE * view.quiet_moves / QUIET_MOVES_TO_DRAW
    bias = generator.normal(-REPETITION_COST * repeats, noise)
    candidates = (-search.static_values() - bias).argsort()[:CANDIDATES]
    worth = search.searched_values(candidates, generator) + bias[candidates]
    return str(legal[int(candidates[worth.argmax()])])
