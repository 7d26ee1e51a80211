"""What an organiser chooses, and the limits on it."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from sshgame.backend.competition.queries import competitions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import DAY
from sshgame.text import sanitize

MAX_COMPETITION_NAME = 40
DEFAULT_ARENA_MINUTES = 45
MIN_ARENA_MINUTES, MAX_ARENA_MINUTES = 0.1, 720
MIN_LEAGUE_ENTRANTS = 3
MAX_DAYS_AHEAD = 60
LATE_START_SECONDS = 60
"""A start this far in the past means now, since a client's clock may differ from ours."""

_UNITS = {"m": 60, "h": 3600, "d": DAY}
_DELAY = re.compile(r"(?:in )?([0-9]{1,5}) ?(m|mins?|minutes?|h|hours?|d|days?)")
_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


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
    """Return the Unix time that was asked for, or None if none was. Raises Refusal.

    Text is "now", a delay ("10 min", "in 2 h"), a time of day in UTC, or an ISO 8601 date and time.
    """
    if isinstance(given, str):
        given = _read_time(" ".join(given[:100].lower().split()), wall)
    if given is None:
        return None
    if given < wall - LATE_START_SECONDS:
        raise _malformed(f"That time has passed. It is now {utc_time(wall, wall)}.")
    if not given <= wall + MAX_DAYS_AHEAD * DAY:
        raise _malformed(f"A competition starts within {MAX_DAYS_AHEAD} days.")
    return max(given, wall)


def _read_time(text: str, wall: float) -> float | None:
    text = text.removeprefix("at ").removesuffix(" utc")
    if not text:
        return None
    if text == "now":
        return wall
    if delay := _DELAY.fullmatch(text):
        return wall + int(delay[1]) * _UNITS[delay[2][0]]
    if clock := _TIME_OF_DAY.fullmatch(text):
        today = wall // DAY * DAY + int(clock[1]) * 3600 + int(clock[2]) * 60
        return today if today >= wall - LATE_START_SECONDS else today + DAY
    try:
        moment = datetime.fromisoformat(text.upper())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        raise _malformed(
            "A start is now, a delay such as 10 min, or a time in UTC such as 12:30 "
            "or 2027-01-15 12:30."
        ) from None


def utc_time(moment: float, wall: float) -> str:
    """Return "12:30 UTC", with the date first unless it is today's."""
    when = datetime.fromtimestamp(moment, UTC)
    date = "" if moment // DAY == wall // DAY else f"{when:%a} {when.day} {when:%b} "
    return f"{date}{when:%H:%M} UTC"


def _malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)
