"""Choosing a move: ever deeper searches of ever fewer candidates, until the work is used up."""

import math
from contextlib import suppress
from random import Random

from sshgame.ai.flagship.planning.strategy import Opening, Strategy
from sshgame.ai.flagship.position import Step
from sshgame.ai.flagship.search import OutOfWork, Search
from sshgame.ai.flagship.situation import Situation

CANDIDATES = ((24, 6.0), (14, 3.0), (10, 2.0), (8, 1.5), (6, 1.2), (5, 1.0), (4, 1.0), (3, 1.0))
"""For each depth: the most moves that are searched, and how far they may trail the best."""
TRUST = 0.86
"""In the search against the first impression. It lets them move as if they knew our ships."""
MARGIN = 0.25
"""Moves within this many points of the best get exact values, to rank them for the next depth."""
MOST_SECONDS = 5.0
"""Only for a machine that is overloaded: work is counted, so that one seed gives one move."""


def best_step(situation: Situation, work: int, error: float, random: Random) -> Step:
    """Return the best move found with this much work, each misjudged by about `error` points."""
    search, strategy, opening = Search(situation), Strategy(situation), Opening(situation.view)
    fixed, values = {}, {}
    for step in situation.legal_steps():
        if situation.is_hopeless(step):
            continue
        bias = strategy.gain(step) + opening.gain(step) - strategy.repetition_cost(step)
        bias += random.gauss(0, error)
        impression = search.value(step, 0)
        fixed[step] = bias + (1 - TRUST) * impression
        values[step] = bias + impression
    ranked = sorted(values, key=values.__getitem__, reverse=True)

    search.limit(work, MOST_SECONDS)
    with suppress(OutOfWork):
        for depth, (most, within) in enumerate(CANDIDATES, start=1):
            ranked = [step for step in ranked[:most] if values[step] > values[ranked[0]] - within]
            if len(ranked) == 1:
                break
            best = -math.inf
            for step in list(ranked):
                floor = (best - MARGIN - fixed[step]) / TRUST
                values[step] = fixed[step] + TRUST * search.value(step, depth, floor)
                if values[step] > best:
                    best = values[step]
                    ranked.remove(step)
                    ranked.insert(0, step)
            ranked.sort(key=values.__getitem__, reverse=True)
    return ranked[0]
