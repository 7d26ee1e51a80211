"""Computer players and match reviews. Only the pool's worker processes import numpy."""

from sshgame.ai.computer import LEVELS, Computer
from sshgame.ai.flagship.review_types import FlagshipReview, TurningAttack
from sshgame.ai.pool.pool import Pool, ThinkingFailed
from sshgame.ai.registry import COMPUTERS, register_computer
from sshgame.ai.review import MOST_KEY_MOMENTS, Analysis, KeyMoment, Progress, Review
from sshgame.ai.shooting.review_types import ShootingReview, ShootingTurn

__all__ = [
    "COMPUTERS",
    "LEVELS",
    "MOST_KEY_MOMENTS",
    "Analysis",
    "Computer",
    "FlagshipReview",
    "KeyMoment",
    "Pool",
    "Progress",
    "Review",
    "ShootingReview",
    "ShootingTurn",
    "ThinkingFailed",
    "TurningAttack",
    "register_computer",
]
