"""The competitions that the settings repeat: "fri 12:30 arena salvo 45min named Friday arena"."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, tzinfo

from sshgame.backend.competition.terms import (
    CompetitionFormat,
    CompetitionTerms,
    checked_terms,
    read_terms,
)
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.config import Settings, SettingsError
from sshgame.dates import TIME_OF_DAY, WEEK, read_time_of_day, read_zone
from sshgame.durations import DAY

EXAMPLE = "fri 12:30 arena salvo 5+3 45min named Friday arena"
_ENTRY = re.compile(
    rf"(?P<days>{'|'.join(WEEK)}|daily|weekdays|monthly) (?P<time>{TIME_OF_DAY})"
    r"(?: (?P<zone>\S+))?? (?P<terms>(?:arena|league)\b.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Recurring:
    days: str
    at: time
    zone: tzinfo
    terms: CompetitionTerms

    @property
    def opens_before(self) -> float:
        """Seconds before its start, from which it is listed and can be entered."""
        return DAY if self.terms.format is CompetitionFormat.ARENA else 7 * DAY

    def next_start(self, wall: float) -> float:
        """Return the first start after this Unix time."""
        day = datetime.fromtimestamp(wall, self.zone).date()
        while True:
            names = ["daily", WEEK[day.weekday()]]
            names += ["weekdays"] * (day.weekday() < 5) + ["monthly"] * (day.day == 1)
            start = datetime.combine(day, self.at, self.zone).timestamp()
            if self.days in names and start > wall:
                return start
            day += timedelta(days=1)

    def occurrence(self, start: float) -> tuple[str, CompetitionTerms]:
        """Return what tells this one from all others, and its terms."""
        return f"{start:.0f} {self.terms.name}", replace(self.terms, start=start)


def read_recurring(settings: Settings, text: str) -> Recurring:
    """Raises Refusal."""
    entry = _ENTRY.fullmatch(text)
    if entry is None:
        raise Refusal(RefusalCode.MALFORMED, f'Write it like "{EXAMPLE}".')
    terms = checked_terms(read_terms(settings, entry["terms"]))
    if terms.start:
        raise Refusal(RefusalCode.MALFORMED, f'Its time comes first, like "{EXAMPLE}".')
    try:
        zone = read_zone(entry["zone"] or "UTC")
    except ValueError as error:
        raise Refusal(RefusalCode.MALFORMED, str(error)) from None
    return Recurring(entry["days"].lower(), read_time_of_day(entry["time"]), zone, terms)


def check_recurring(settings: Settings) -> Settings:
    """Return the settings, or raise SettingsError."""
    for text in settings.competitions:
        try:
            read_recurring(settings, text)
        except Refusal as refusal:
            raise SettingsError(f"competitions: {text[:80]!r} cannot be used. {refusal}") from None
    return settings
