"""Computer players and match reviews. Only the pool's worker processes import numpy."""

from sshgame.ai.computer import Computer
from sshgame.ai.flagship.review.review_types import FlagshipReview, TurningAttack
from sshgame.ai.levels import (
    DEFAULT_LEVEL,
    LEVEL_NOTES,
    LEVELS,
    MEMORY_NOTICE,
    SETUPS_REMEMBERED,
    remembers_setups,
)
from sshgame.ai.pool.pool import Pool, ThinkingFailed
from sshgame.ai.registry import COMPUTERS, register_computer
from sshgame.ai.review import (
    MOST_DECISIONS,
    MOST_KEY_MOMENTS,
    Analysis,
    Decision,
    KeyMoment,
    Progress,
    Review,
)
from sshgame.ai.shooting.review_types import ShootingReview, ShootingTurn

__all__ = [
    "COMPUTERS",
    "DEFAULT_LEVEL",
    "LEVELS",
    "LEVEL_NOTES",
    "MEMORY_NOTICE",
    "MOST_DECISIONS",
    "MOST_KEY_MOMENTS",
    "SETUPS_REMEMBERED",
    "Analysis",
    "Computer",
    "Decision",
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
    "remembers_setups",
]
