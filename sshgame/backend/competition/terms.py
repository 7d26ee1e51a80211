"""What an organiser chooses, and the limits on it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from sshgame.backend.competition.queries import competitions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.config import MatchConfig
from sshgame.dates import JUST_NOW_SECONDS, near_time, read_time
from sshgame.durations import DAY
from sshgame.text import sanitize

MAX_COMPETITION_NAME = 40
DEFAULT_ARENA_MINUTES = 45
MIN_ARENA_MINUTES, MAX_ARENA_MINUTES = 0.1, 720
MIN_LEAGUE_ENTRANTS = 3
MAX_DAYS_AHEAD = 60


class CompetitionFormat(StrEnum):
    ARENA = competitions.ARENA
    LEAGUE = competitions.LEAGUE

    @property
    def most_entrants(self) -> int:
        return 500 if self is CompetitionFormat.ARENA else 32


@dataclass(frozen=True, slots=True)
class CompetitionTerms:
    format: CompetitionFormat
    name: str
    config: MatchConfig
    minutes: float | None = None
    """How long an arena lasts. A league ignores it."""
    start: str | float | None = None
    """What `read_start` takes. With None or "" it waits for its organiser."""
    public: bool = True
    rated: bool = True
    bots: bool = False


def checked_terms(terms: CompetitionTerms) -> CompetitionTerms:
    """Return the terms with a clean name and the default length. Raises Refusal."""
    name = sanitize(terms.name[: 10 * MAX_COMPETITION_NAME])
    if not 1 <= len(name) <= MAX_COMPETITION_NAME:
        raise _malformed(f"A competition's name has 1 to {MAX_COMPETITION_NAME} characters.")
    if terms.format is CompetitionFormat.LEAGUE:
        return replace(terms, name=name, minutes=None)
    if terms.config.clock.slow:
        raise _malformed("An arena needs a live clock. For days a move, organise a league.")
    minutes = DEFAULT_ARENA_MINUTES if terms.minutes is None else terms.minutes
    if not MIN_ARENA_MINUTES <= minutes <= MAX_ARENA_MINUTES:
        raise _malformed(f"An arena lasts {MIN_ARENA_MINUTES} to {MAX_ARENA_MINUTES} minutes.")
    return replace(terms, name=name, minutes=minutes)


def read_start(given: str | float | None, wall: float) -> float | None:
    """Return the Unix time that was asked for, or None if none was. Raises Refusal."""
    if isinstance(given, str):
        try:
            given = read_time(given[:100], wall) if given.strip() else None
        except ValueError as error:
            raise _malformed(f"That is not a start. {error}") from None
    if given is None:
        return None
    if given < wall - JUST_NOW_SECONDS:
        raise _malformed(f"That time has passed. It is now {near_time(wall, wall)}.")
    if not given <= wall + MAX_DAYS_AHEAD * DAY:
        raise _malformed(f"A competition starts within {MAX_DAYS_AHEAD} days.")
    return max(given, wall)


def _malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)
