"""Computer players and match reviews. Only the pool's worker processes import numpy."""

from sshgame.ai.jobs import LEVELS
from sshgame.ai.pool import Pool, ThinkingFailed
from sshgame.ai.review_types import (
    FlagshipReview,
    Review,
    ShootingReview,
    ShootingTurn,
    TurningAttack,
)

__all__ = [
    "LEVELS",
    "FlagshipReview",
    "Pool",
    "Review",
    "ShootingReview",
    "ShootingTurn",
    "ThinkingFailed",
    "TurningAttack",
]
