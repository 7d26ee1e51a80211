"""The competitions that the settings repeat: "fri 12:30 arena salvo 45min named Friday arena"."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms, checked_terms
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.offered_games import read_match_config
from sshgame.config import Settings, SettingsError
from sshgame.durations import DAY

EXAMPLE = "fri 12:30 arena salvo 5+3 45min named Friday arena"
_WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SWITCHES = ("bots", "unrated")
_ENTRY = re.compile(
    rf"(?P<days>{'|'.join(_WEEK)}|daily|weekdays|monthly)"
    r" (?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])(?: (?P<zone>\w+/[\w/+-]+|utc))?"
    r" (?P<format>arena|league) (?P<game>\S+)(?P<words>(?: \S+)*?) named (?P<name>.+)",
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
            names = ["daily", _WEEK[day.weekday()]]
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
    words = entry["words"].lower().split()
    options, clock, minutes = {}, None, None
    for word in words:
        if length := re.fullmatch(r"([0-9]{1,4})min", word):
            minutes = int(length[1])
        elif "=" in word:
            option, _, value = word.partition("=")
            options[option] = value
        elif word == "none" or word[0].isdigit():
            clock = word
        elif word not in _SWITCHES:
            raise Refusal(
                RefusalCode.MALFORMED,
                f"{word[:20]!r} is not a clock, a length like 45min, an option like fleet=five, "
                "bots or unrated.",
            )
    terms = CompetitionTerms(
        format=CompetitionFormat(entry["format"].lower()),
        name=entry["name"],
        config=read_match_config(settings, entry["game"], options, clock),
        minutes=minutes,
        rated="unrated" not in words,
        bots="bots" in words,
    )
    at = time(int(entry["hour"]), int(entry["minute"]))
    return Recurring(entry["days"].lower(), at, _zone(entry["zone"]), checked_terms(terms))


def _zone(name: str | None) -> tzinfo:
    if name is None or name.lower() == "utc":
        return UTC
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    raise Refusal(RefusalCode.MALFORMED, "That is not a time zone, such as Europe/London.")


def check_recurring(settings: Settings) -> Settings:
    """Return the settings, or raise SettingsError."""
    for text in settings.competitions:
        try:
            read_recurring(settings, text)
        except Refusal as refusal:
            raise SettingsError(f"competitions: {text[:80]!r} cannot be used. {refusal}") from None
    return settings
