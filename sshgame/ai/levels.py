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

SETUPS_REMEMBERED = 10
MEMORY_NOTICE = "The admiral remembers your earlier fleets, but cannot see this one."


def remembers_setups(game: str, level: str) -> bool:
    """Return whether this computer is told how its opponent set up in their finished matches."""
    return level == "admiral" and game in ("battleship", "salvo")
