"""Dates and times of day, read and written. Each is a Unix time, and a zone is the reader's."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from typing import overload
from zoneinfo import ZoneInfo, available_timezones

from sshgame.durations import read_duration

TIME_OF_DAY = r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9]"
JUST_NOW_SECONDS = 60
"""A time this far in the past means now, since the reader's clock may differ from ours."""


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def read_zone(typed: str) -> tzinfo:
    """Read "Europe/London" or "UTC", in any case. Raises ValueError."""
    name = typed.strip().lower()
    if name == "utc":
        return UTC
    if name not in _zone_names():
        raise ValueError("That is not a time zone, such as Europe/London.")
    return ZoneInfo(_zone_names()[name])


def read_time_of_day(text: str) -> time:
    """Read what TIME_OF_DAY matches."""
    return time.fromisoformat(text.zfill(5))


def read_time(typed: str, now: float, zone: tzinfo = UTC) -> float:
    """Read "now", "in 10 min", the next "12:30", or an ISO 8601 date and time.

    Raises ValueError.
    """
    text = " ".join(typed.lower().split()).removeprefix("at ")
    if text.endswith(" utc"):
        text, zone = text.removesuffix(" utc"), UTC
    if text == "now":
        return now
    if re.fullmatch(TIME_OF_DAY, text):
        today = datetime.fromtimestamp(now, zone).date()
        moment = datetime.combine(today, read_time_of_day(text), zone)
        if moment.timestamp() < now - JUST_NOW_SECONDS:
            moment += timedelta(days=1)
        return moment.timestamp()
    try:
        if not re.match("[0-9]{4}-?[0-9]{2}", text):
            return now + read_duration(text.removeprefix("in "))
        moment = datetime.fromisoformat(text.upper())
        return moment.replace(tzinfo=moment.tzinfo or zone).timestamp()
    except (ValueError, OverflowError):
        raise ValueError(
            f"Write now, a delay like 10 min, or in {zone} 12:30 or 2027-01-15 12:30."
        ) from None


def date(moment: float, zone: tzinfo = UTC) -> str:
    """Return "15 January 2027"."""
    when = datetime.fromtimestamp(moment, zone)
    return f"{when.day} {when:%B %Y}"


def short_date(moment: float, zone: tzinfo = UTC) -> str:
    """Return "2027-01-15"."""
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d}"


def date_and_time(moment: float, zone: tzinfo = UTC) -> str:
    """Return "2027-01-15 12:30 UTC"."""
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M %Z}"


def near_time(moment: float, now: float, zone: tzinfo = UTC) -> str:
    """Return "12:30 UTC" for today, and otherwise "Fri 15 Jan 12:30 UTC"."""
    when = datetime.fromtimestamp(moment, zone)
    today = when.date() == datetime.fromtimestamp(now, zone).date()
    return f"{when:%H:%M %Z}" if today else f"{when:%a} {when.day} {when:%b %H:%M %Z}"


@overload
def timestamp(moment: float) -> str: ...
@overload
def timestamp(moment: None) -> None: ...
def timestamp(moment: float | None) -> str | None:
    """Return "2027-01-15T12:30:00Z", for programs and logs. None stays None."""
    return None if moment is None else f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"
