"""The computer's levels, weakest first, and what a player is told of each."""

LEVEL_NOTES = {
    "cadet": "A computer that a beginner can beat.",
    "lieutenant": "A computer that knows the basics, and makes slips.",
    "captain": "A computer that plays like a careful person.",
    "commodore": "A computer that counts the odds, and seldom errs.",
    "admiral": "A computer at its strongest. It cannot see your ships.",
}
LEVELS = tuple(LEVEL_NOTES)
DEFAULT_LEVEL = "captain"

RATINGS = {
    "battleship": (1160, 1340, 1500, 1610, 1710),
    "salvo": (1180, 1350, 1500, 1680, 1880),
    "flagship": (1110, 1260, 1500, 1690, 1830),
}
"""Measured by `benchmarks.strength.ratings`. No match on a server changes them."""
UNMEASURED_RATINGS = (1200, 1350, 1500, 1650, 1800)
"""For an outside game. 150 points is a score of 70%, which each level should aim at."""

SETUPS_REMEMBERED = 10
MEMORY_NOTICE = "The admiral remembers your earlier fleets, but cannot see this one."


def level_rating(game: str, level: str) -> int:
    return RATINGS.get(game, UNMEASURED_RATINGS)[LEVELS.index(level)]


def remembers_setups(game: str, level: str) -> bool:
    """Return whether this computer is told how its opponent set up in their finished matches."""
    return level == "admiral" and game in ("battleship", "salvo")
