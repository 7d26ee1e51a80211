"""What an organiser chooses, how it is typed, and the limits on it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from sshgame.backend.competition.queries import competitions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.offered_games import config_from_words, split_words
from sshgame.backend.match.model.config import MatchConfig
from sshgame.config import Settings
from sshgame.dates import DAY_WORDS, HOUR_WORDS, read_zone
from sshgame.durations import DURATION, MINUTE, read_duration
from sshgame.text import sanitize

MAX_COMPETITION_NAME = 40
DEFAULT_ARENA_MINUTES = 45
MIN_ARENA_MINUTES, MAX_ARENA_MINUTES = 0.1, 720
MIN_LEAGUE_ENTRANTS = 3

HOW_TO_ORGANISE = (
    "Type organise arena or organise league, then any of: a game, its options and a clock; "
    "for 30 min; now, in 10 min or fri 12:30; private, unrated or bots. "
    "End with named and a name. For example: organise arena salvo for 30 min named Lunch"
)
_SPAN = rf"(?:[0-9]+ ?h(?:ours?|rs?)? (?=[0-9]+ ?m))?{DURATION}"
_NAME = re.compile(r"(?i)(?:^|\s)(?:named|called)(?:\s|$)")
_QUOTED = re.compile('["\u201c]([^"\u201c\u201d]*)["\u201d]')
_STAMP = r"(?:at |(?=[0-9-]{10}t))[0-9]{4}[0-9:tz+-]*(?: [0-9]{1,2}:[0-9:z+-]+)?"
# A bare number is an hour only where it cannot begin a clock or a length.
_BARE_HOUR = rf"(?!{DURATION})[0-9]{{1,2}}(?:\.[0-9]{{2}})?(?![^ ,]| ?\+)"
_HOUR = rf"(?:(?:at )?{HOUR_WORDS}|at {_BARE_HOUR})"
_DAY = rf"(?:on |at )?{DAY_WORDS}"
# These are meant as zones, even where there is none of that name.
_ZONE = r"(?: (?:(?:utc|gmt)(?:[+-][0-9:]+)?|[a-z]+/[a-z0-9_/+-]+)(?![^ ,]))?"
_MOST_WORDS_IN_A_CITY = 3
_MOMENT = rf"{_DAY},? (?:{_HOUR}|{_BARE_HOUR})(?![^ ,])|{_STAMP}|{_HOUR}(?: {_DAY})?|{_DAY}"
_START = re.compile(rf"\b(?:now\b|in (?:{_SPAN}|[0-9]+ ?[a-z]+)|(?:{_MOMENT}){_ZONE})")
# Without "for", days are a slow clock.
_LENGTH = re.compile(rf"(?<![^ ,])(?:for |(?![0-9.]+ ?[dw]))(?P<length>{_SPAN})")
_SWITCHES = ("private", "public", "rated", "unrated", "bots")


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


def read_terms(settings: Settings, typed: str) -> CompetitionTerms:
    """Read "arena salvo 3+2 for 30 min in 10 min named Friday". Raises Refusal."""
    text, *name = _NAME.split(typed, maxsplit=1)
    text, start = _take_start(" ".join(text.lower().split()))
    length = _LENGTH.search(text)
    words = split_words(_LENGTH.sub(" ", text, count=1))
    if not words or words[0] not in tuple(CompetitionFormat):
        raise _malformed(HOW_TO_ORGANISE)
    try:
        config = config_from_words(settings, [word for word in words[1:] if word not in _SWITCHES])
    except Refusal as refusal:
        others = "The other words are like: for 30 min, at 12:30, private, unrated, bots, named."
        raise Refusal(refusal.code, f"{refusal} {others}") from None
    return CompetitionTerms(
        format=CompetitionFormat(words[0]),
        name=_unquoted(name[0]) if name else f"{config.game.title} {words[0]}",
        config=config,
        minutes=read_minutes(length["length"]) if length else None,
        start=start,
        public="private" not in words,
        rated="unrated" not in words,
        bots="bots" in words,
    )


def _take_start(text: str) -> tuple[str, str | None]:
    """Return the text without the start, and the start, with any city that follows it."""
    found = _START.search(text)
    if found is None:
        return text, None
    before, after = text[: found.start()], text[found.end() :].replace(",", " ").split()
    for size in range(min(len(after), _MOST_WORDS_IN_A_CITY), 0, -1):
        with suppress(ValueError):
            read_zone(" ".join(after[:size]))
            return " ".join([before, *after[size:]]), " ".join([found[0], *after[:size]])
    return " ".join([before, *after]), found[0]


def _unquoted(name: str) -> str:
    quoted = _QUOTED.fullmatch(name.strip())
    return quoted[1] if quoted else name


def read_minutes(typed: str) -> float:
    """A bare number is minutes. Raises Refusal."""
    try:
        return read_duration(f"{typed}m" if typed.strip().isdecimal() else typed) / MINUTE
    except ValueError:
        raise _malformed("Write a length of time such as 10 min or 1h.") from None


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


def _malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)
