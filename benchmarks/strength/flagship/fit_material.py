"""Fit the model of who wins with which ships left, and write it to `material.json`.

It learns from the matches that `fit_weights --record` kept. A position's target is mostly the
estimate for the positions after it, as in Sutton's TD(λ), which leaves out much of the luck.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple, TextIO

import click
import numpy as np

from benchmarks.strength.flagship.fit_beliefs import RULES, Match
from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.material import MODEL_FILE, features, fleets_of

LAMBDA, SHRINKAGE, ROUNDS = 0.8, 5.0, 12
SETTLED = 2
"""A position is sampled this many moves after an exchange."""


class Course(NamedTuple):
    features: Floats
    """A row for each position that was sampled."""
    result: float


def course(match: Match) -> Course:
    options, moves = match
    state, fleets = RULES.start(options), []
    for seat, text in moves:
        state = RULES.apply(state, seat, RULES.parse(text))
        if state.quiet_moves == SETTLED:
            fleets.append(fleets_of(RULES.view(state, 0)))
    winner = state.outcome.winner
    return Course(features(np.array(fleets, float)), 0.5 if winner is None else 1 - winner)


def fit(courses: Sequence[Course]) -> Floats:
    """Logistic regression, by Newton's method."""
    rows = np.concatenate([each.features for each in courses])
    model = np.zeros(rows.shape[1])
    for _ in range(ROUNDS):
        chances = _chances(rows, model)
        targets = np.concatenate([_targets(each, model) for each in courses])
        slope = rows.T @ (targets - chances) - SHRINKAGE * model
        curvature = rows.T * (chances * (1 - chances)) @ rows + SHRINKAGE * np.eye(len(model))
        model += np.linalg.solve(curvature, slope)
    return model


def _chances(rows: Floats, model: Floats) -> Floats:
    return 1 / (1 + np.exp(-rows @ model))


def _targets(course: Course, model: Floats) -> list[float]:
    targets = [course.result]
    for chance in _chances(course.features, model)[:0:-1]:
        targets.append(LAMBDA * targets[-1] + (1 - LAMBDA) * chance)
    return targets[::-1]


@click.command(help=__doc__)
@click.argument("records", type=click.File(), nargs=-1, required=True)
def main(records: Sequence[TextIO]) -> None:
    model = fit([course(json.loads(line)) for record in records for line in record])
    MODEL_FILE.write_text(json.dumps(model.round(4).tolist(), indent=1) + "\n")


if __name__ == "__main__":
    main()
