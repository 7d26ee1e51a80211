"""Computer players and match reviews. Only the pool's worker processes import numpy."""

from sshgame.ai.flagship.review_types import FlagshipReview, TurningAttack
from sshgame.ai.jobs import LEVELS
from sshgame.ai.pool import Pool, ThinkingFailed
from sshgame.ai.review import KeyMoment, Progress, Review
from sshgame.ai.shooting.review_types import ShootingReview, ShootingTurn

__all__ = [
    "LEVELS",
    "FlagshipReview",
    "KeyMoment",
    "Pool",
    "Progress",
    "Review",
    "ShootingReview",
    "ShootingTurn",
    "ThinkingFailed",
    "TurningAttack",
]
