"""The levels of Flagship."""

from collections import Counter
from collections.abc import Iterable
from random import Random

import numpy as np

from sshgame.ai.computer import Computer
from sshgame.ai.flagship.beliefs import Beliefs
from sshgame.ai.flagship.review import analyse
from sshgame.ai.flagship.search import Search
from sshgame.ai.flagship.setup import sheltered_setup
from sshgame.ai.review import Analysis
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

CAPTAIN_NOISE = 0.5
"""The captain's error in judging a move, in points."""
ADMIRAL_NOISE = 0.01
LATE_NOISE = 0.3
"""Added to that by the time that a draw falls due, to try new ways into a closed position."""
CANDIDATES = 10
REPETITION_COST = 0.3
"""The cost of each repeat of a move: one ship cannot catch another, so others must join in."""
_PLAYS_AS = {"lieutenant": "cadet", "commodore": "captain"}


class FlagshipComputer(Computer[FlagshipView]):
    def choose(
        self, view: FlagshipView, level: str, random: Random, effort: float
    ) -> Deploy | Move:
        return _choose(view, _PLAYS_AS.get(level, level), random, effort)

    def review(self, match: FlagshipView, views: Iterable[FlagshipView], seat: int) -> Analysis:
        return analyse(match, views, seat)


def _choose(view: FlagshipView, level: str, random: Random, effort: float) -> Deploy | Move:
    assert view.seat is not None
    if view.phase is Phase.SETUP:
        if level == "cadet":
            return Flagship().random_setup(view.options, view.seat, random)
        return sheltered_setup(view.seat, random)
    if level == "cadet":
        legal = list(legal_moves(view.board, view.seat, view.options["moves"]))
        return random.choices(legal, [_cadet_weight(view, move) for move in legal])[0]

    generator = np.random.default_rng(random.getrandbits(64))
    admiral = level == "admiral"
    search = Search(view, Beliefs(view, read_behaviour=admiral), confines=admiral)
    legal = search.legal_moves()
    if level == "captain":
        return legal[int(generator.normal(search.static_values(), CAPTAIN_NOISE).argmax())]

    quiet = view.events[len(view.events) - view.quiet_moves :]
    made = Counter((event.start, event.end) for event in quiet if event.seat == view.seat)
    repeats = np.array([0 if move.attacks else made[move.start, move.end] for move in legal])
    noise = ADMIRAL_NOISE + LATE_NOISE * view.quiet_moves / QUIET_MOVES_TO_DRAW
    bias = generator.normal(-REPETITION_COST * repeats, noise)
    candidates = (-search.static_values() - bias).argsort()[: max(2, round(CANDIDATES * effort))]
    worth = search.searched_values(candidates, generator) + bias[candidates]
    return legal[int(candidates[worth.argmax()])]


def _cadet_weight(view: FlagshipView, move: Move) -> float:
    """Press forward and attack, with no thought for the reply."""
    ship = view.board[move.start]
    if ship.value == FLAGSHIP:
        return 0.1
    if move.target:
        enemy = view.board[move.target].value
        return 0.1 if enemy and beats(enemy, ship.value or 0) else 30
    return 4 if move.end.row - move.start.row == FORWARD[ship.seat] else 1
