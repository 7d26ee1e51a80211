"""The clues about each hidden ship, as a row of numbers."""

import math

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.beliefs.clues import Act, Clues, Record
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, afloat
from sshgame.games.flagship.board import SIZE
from sshgame.games.flagship.view import FlagshipView

STRENGTH = (0.0, -0.5, -0.6, -0.3, 0.3, 0.8, 1.2, 0.0)
"""By rank. Some players put their strong ships in front, and some behind."""
MIDDLE_ROW = SIZE - 2
UNANNOUNCED = len(RANKS)


def features(view: FlagshipView, clues: Clues) -> Floats:
    """Return a row for each of `clues.hidden`. There must be at least one."""
    assert view.seat is not None
    lean = math.tanh(
        sum(STRENGTH[rank] * _depth(origin) for origin, rank in clues.announced.items()) / 3
    )
    ours = afloat(view, view.seat)
    rivals = [sum(ours[other] for other in RANKS if BEATS[other][rank]) / 8 for rank in RANKS]
    shared = [view.turn / (view.turn + 100), len(clues.hidden) / 20, ours[FLAGSHIP], *rivals]
    return np.array(
        [
            [*shared, *_set_up(record, clues, lean), *_travels(record, square), *_acts(record)]
            for square, record in clues.hidden.items()
        ],
        np.float32,
    )


def _depth(origin: int) -> int:
    """1 for their front row, and -1 for their back one."""
    return MIDDLE_ROW - origin // SIZE


def _set_up(record: Record, clues: Clues, lean: float) -> list[float]:
    depth = _depth(record.origin)
    in_front, behind = (clues.announced.get(record.origin + way) for way in (-SIZE, SIZE))
    return [
        depth < 0,
        depth > 0,
        depth * lean,
        record.origin % SIZE in (0, SIZE - 1),
        *(in_front == rank for rank in RANKS),
        *(behind == rank for rank in RANKS),
    ]


def _travels(record: Record, square: int) -> list[float]:
    return [
        record.moves > 0,
        _fading(record.moves / 4),
        _fading(record.first_moved / 40),
        record.advance / 4,
        (record.origin // SIZE - square // SIZE) / 4,
        square % SIZE in (0, SIZE - 1),
    ]


def _acts(record: Record) -> list[float]:
    row = [0.0] * len(Act) * (UNANNOUNCED + 1)
    for (act, rank), count in record.acts.items():
        row[act * (UNANNOUNCED + 1) + (UNANNOUNCED if rank is None else rank)] = _fading(count)
    return row


def _fading(count: float) -> float:
    """Doing a thing again says less than doing it first."""
    return 2 * count / (count + 1)
